#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "plan/schedule.hpp"
#include "team/path.hpp"

namespace brickfield {

class Heap;

/// A collective operation on host memory, as in `brickfield/collectives.hpp`.
struct Collective {
  enum class What { broadcast, all_gather, all_to_all, all_reduce };
  What what;
  char* to = nullptr;
  const char* from = nullptr;
  /// Of one block.
  Index bytes = 0;
  int root = 0;
  Scalar type = Scalar::u32;
  Reduction op = Reduction::sum;
};

/// How the ranks of a team reach one another. Its destructor does not communicate.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  /// For each rank, the lowest rank with which it can share memory.
  virtual const std::vector<int>& nodes() const = 0;

  virtual void barrier() = 0;
  virtual std::vector<std::string> all_gather(std::string_view bytes) = 0;

  /// The ranks of one colour, ordered by key; null for the colour -1. Collective.
  virtual std::shared_ptr<Transport> split(int colour, int key) = 0;

  // Only a team of several ranks is asked for the next three.

  /// Returns a function that carries out the transfer between a send and a receive buffer, and allocates nothing.
  virtual std::function<void(const char* send, char* receive)> prepare(const Transfer& /*transfer*/) { refuse(); }

  /// Lets the other ranks reach host memory. `identity` is from `new_identity`. Collective.
  virtual std::unique_ptr<Window> expose(std::uint64_t /*identity*/, void* /*memory*/, Index /*bytes*/) { refuse(); }
  virtual void run(const Collective& /*call*/) { refuse(); }

  /// Lets messages move, the caller's own too, while this rank waits for something else.
  virtual void progress() {}

  /// Spins for a while, unless what it waits for needs messages to move.
  template <class Condition>
  void wait_for(const Condition& is_met, bool needs_messages = false) {
    constexpr int spins_before_yielding = 2000;
    for (int spins = needs_messages ? spins_before_yielding : 0; !is_met();) {
      if (spins < spins_before_yielding) {
        ++spins;
        continue;
      }
      // The other rank may need this core, or may be held up by a message that this rank has to move.
      progress();
      std::this_thread::yield();
    }
  }

  /// Where the team comes from.
  struct Lineage {
    std::shared_ptr<Transport> parent{};
    std::optional<Triplet> in_parent{};
    std::optional<Triplet> in_world{};
    std::vector<int> parent_ranks{};
    /// -1 for a process that MPI started later.
    std::vector<int> world_ranks{};
  };
  Lineage lineage;

  std::shared_ptr<Heap> heap;

 private:
  [[noreturn]] static void refuse() { throw Error("Team: a process alone has nobody to send to."); }
};

/// What an MPI plug-in exports as `brickfield_mpi_entry`. Their transports know their `world_ranks`.
struct MpiEntry {
  std::shared_ptr<Transport> (*from_handle)(int fortran_handle);
  /// Initialises MPI if need be.
  std::shared_ptr<Transport> (*world)();
};

}  // namespace brickfield
