#include "brickfield/collectives.hpp"
#include "loops.hpp"

namespace bench {
namespace {

namespace bf = brickfield;

class Ours {
 public:
  explicit Ours(Bytes bytes) : memory_(team_, bytes) {}

  int rank() const { return team_.rank(); }
  int size() const { return team_.size(); }
  char* data() const { return data_; }

  void put(Bytes offset, const void* from, Bytes bytes, int rank) const {
    bf::put(memory_.at(offset), from, bytes, rank, bf::nonblocking);
    team_.quiet();
  }

  void get(void* to, Bytes offset, Bytes bytes, int rank) const { bf::get(to, memory_.at(offset), bytes, rank); }

  std::uint64_t fetch_add(Bytes offset, std::uint64_t value, int rank) const {
    return bf::fetch_atomic(memory_.at(offset), bf::Atomic::add, value, rank);
  }

  void put_signal(Bytes offset, Bytes signal, std::uint64_t value, int rank) const {
    bf::put_signal(memory_.at(offset), &value, sizeof value, memory_.at(signal), value, bf::SignalOp::set, rank);
  }

  void wait_until(Bytes signal, std::uint64_t value) const {
    bf::wait_until(memory_.at(signal), bf::Compare::equal, value);
  }

  void barrier() const { team_.barrier(); }

  void sum(Bytes to, Bytes from, Bytes bytes) const {
    bf::all_reduce<double>(memory_.at(to), memory_.at(from), bytes / 8, bf::Reduction::sum);
  }

 private:
  bf::Team team_ = bf::Team::world();
  bf::Symmetric memory_;
  char* data_ = static_cast<char*>(memory_.data());
};

}  // namespace
}  // namespace bench

int main() { return bench::measure<bench::Ours>(); }
