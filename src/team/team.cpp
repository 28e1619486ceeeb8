#include "brickfield/team.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "device/plugin.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

class Alone : public Transport {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }
  const std::vector<int>& nodes() const override { return nodes_; }
  void barrier() override {}
  std::vector<std::string> all_gather(std::string_view bytes) override { return {std::string(bytes)}; }
  std::function<void(const char*, char*)> prepare(const Transfer& /*transfer*/) override {
    throw Error("Team: a process alone has nobody to send to.");
  }
  void progress() override {}

 private:
  std::vector<int> nodes_{0};
};

const MpiEntry& mpi_entry(const char* flavour) {
  try {
    return *static_cast<const MpiEntry*>(plugin_symbol(flavour, "brickfield_mpi_entry"));
  } catch (const Error& error) {
    throw Error(fmt::format("Team: {}.", error.what()));
  }
}

}  // namespace

Team Team::self() {
  static const std::shared_ptr<Transport> alone = std::make_shared<Alone>();
  return Team(alone);
}

Team Team::from_mpi(const char* flavour, int fortran_handle) {
  return Team(mpi_entry(flavour).from_handle(fortran_handle));
}

Team Team::world() {
  static const Team everyone = [] {
    const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
    if (is_set("OMPI_COMM_WORLD_SIZE")) return Team(mpi_entry("openmpi").world());
    return is_set("PMI_RANK") || is_set("PMIX_RANK") ? Team(mpi_entry(BRICKFIELD_MPI_FLAVOUR).world()) : self();
  }();
  return everyone;
}

int Team::rank() const { return transport_->rank(); }

int Team::size() const { return transport_->size(); }

void Team::barrier() const { transport_->barrier(); }

std::vector<std::string> Team::all_gather_bytes(std::string_view bytes) const { return transport_->all_gather(bytes); }

void Team::agree(const std::function<void()>& work) const {
  std::string failure;
  try {
    work();
  } catch (const std::bad_alloc&) {
    failure = fmt::format("!Rank {} ran out of memory.", rank());
  } catch (const std::exception& error) {
    failure = fmt::format("!{}", error.what());
  }
  for (const std::string& verdict : all_gather_bytes(failure)) {
    if (!verdict.empty()) throw Error(verdict.substr(1));
  }
}

}  // namespace brickfield
