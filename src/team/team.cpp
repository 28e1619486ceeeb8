#include "brickfield/team.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "device/plugin.hpp"
#include "team/heap.hpp"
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
  std::shared_ptr<Transport> split(int colour, int /*key*/) override {
    return colour < 0 ? nullptr : std::make_shared<Alone>();
  }

 private:
  std::vector<int> nodes_{0};
};

class Nobody : public Transport {
 public:
  int rank() const override { return -1; }
  int size() const override { return -1; }
  const std::vector<int>& nodes() const override { refuse_invalid(); }
  void barrier() override { refuse_invalid(); }
  std::vector<std::string> all_gather(std::string_view /*bytes*/) override { refuse_invalid(); }
  std::shared_ptr<Transport> split(int /*colour*/, int /*key*/) override { refuse_invalid(); }

 private:
  [[noreturn]] static void refuse_invalid() {
    throw Error(
        "Team: the team is invalid, as a split leaves it on the ranks that are not members. Ask is_valid first.");
  }
};

/// This process's rank in the world, as its launcher gives it, which needs no MPI.
int launched_rank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const char* value = std::getenv(name)) return static_cast<int>(std::strtol(value, nullptr, 10));
  }
  return 0;
}

/// Gives a team that is no split its triplet, if its ranks in the world are evenly spaced.
std::shared_ptr<Transport> rooted(std::shared_ptr<Transport> transport) {
  const std::vector<int>& ranks = transport->lineage.world_ranks;
  const Triplet guess{ranks.front(), ranks.size() > 1 ? ranks[1] - ranks[0] : 1, transport->size()};
  const auto is_off = [&](int a, int b) { return b - a != guess.stride; };
  if (std::ranges::min(ranks) >= 0 && std::ranges::adjacent_find(ranks, is_off) == ranks.end())
    transport->lineage.in_world = guess;
  return transport;
}

const MpiEntry& mpi_entry(const char* flavour) {
  try {
    return *static_cast<const MpiEntry*>(plugin_symbol(flavour, "brickfield_mpi_entry"));
  } catch (const Error& error) {
    throw Error(fmt::format("Team: {}.", error.what()));
  }
}

}  // namespace

Team::Team(std::shared_ptr<Transport> transport) : transport_(std::move(transport)) {
  if (!transport_->heap) transport_->heap = std::make_shared<Heap>();
}

Team Team::self() {
  static const Team alone = [] {
    const auto transport = std::make_shared<Alone>();
    transport->lineage.world_ranks = {launched_rank()};
    return Team(rooted(transport));
  }();
  return alone;
}

Team Team::invalid() {
  static const Team nobody(std::make_shared<Nobody>());
  return nobody;
}

Team Team::from_mpi(const char* flavour, int fortran_handle) {
  return Team(rooted(mpi_entry(flavour).from_handle(fortran_handle)));
}

Team Team::world() {
  static const Team everyone = [] {
    const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
    if (is_set("OMPI_COMM_WORLD_SIZE")) return Team(rooted(mpi_entry("openmpi").world()));
    return is_set("PMI_RANK") || is_set("PMIX_RANK") ? Team(rooted(mpi_entry(BRICKFIELD_MPI_FLAVOUR).world())) : self();
  }();
  return everyone;
}

int Team::rank() const { return transport_->rank(); }

int Team::size() const { return transport_->size(); }

void Team::fence() const { quiet(); }

void Team::quiet() const { transport_->heap->quiet(); }

void Team::barrier() const {
  quiet();
  NodeBarrier* const direct = transport_->heap->barrier();
  if (direct == nullptr) return transport_->barrier();
  direct->signal();
  direct->wait();
}

std::vector<std::string> Team::all_gather_bytes(std::string_view bytes) const { return transport_->all_gather(bytes); }

void Team::agree(const std::function<void()>& work) const {
  std::string failure;
  try {
    work();
  } catch (const std::bad_alloc&) {
    failure = fmt::format("!Rank {} ran out of memory.", rank());
  } catch (const std::exception& error) {
    failure = fmt::format("!{}", error.what());
  } catch (...) {
    failure = fmt::format("!Rank {} threw something that is no std::exception.", rank());
  }
  for (const std::string& verdict : all_gather_bytes(failure)) {
    if (!verdict.empty()) throw Error(verdict.substr(1));
  }
}

}  // namespace brickfield
