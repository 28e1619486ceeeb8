#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "brickfield/error.hpp"

namespace brickfield {

class Transport;

/// Says how a communicator type reaches the library. `brickfield/mpi.hpp` specialises it for `MPI_Comm`.
template <class Communicator>
struct CommunicatorTraits;

/// An ordered set of processes. Copies are cheap and name the same team.
///
///     Team team{MPI_COMM_WORLD};  // with brickfield/mpi.hpp
///
/// All members make a team's collective calls in one order. Destroying a team never communicates.
class BRICKFIELD_API Team {
 public:
  /// This process alone. Needs no MPI.
  static Team self();

  /// All processes that `mpirun` or `srun` started, or `self()` in a process that neither started. Collective.
  /// Initialises MPI if the program has not, and then finalises it at an exit with status 0.
  static Team world();

  /// The processes of an MPI communicator, which is duplicated and left as it was. Collective.
  template <class Communicator, class Traits = CommunicatorTraits<Communicator>, class = decltype(Traits::flavour)>
  explicit Team(Communicator communicator) : Team(from_mpi(Traits::flavour, Traits::handle(communicator))) {}

  int rank() const;
  int size() const;

  /// Returns once every member has called it. Collective.
  void barrier() const;

  /// Every member's bytes, in rank order. Their lengths may differ. Collective.
  std::vector<std::string> all_gather_bytes(std::string_view bytes) const;

  /// Every member's value, in rank order. Collective.
  template <class T>
  requires std::is_trivially_copyable_v<T> std::vector<T> all_gather(const T& value)
  const {
    std::vector<T> values;
    for (const std::string& bytes : all_gather_bytes({reinterpret_cast<const char*>(&value), sizeof value})) {
      std::memcpy(&values.emplace_back(value), bytes.data(), sizeof value);
    }
    return values;
  }

  /// Runs `work`, which must not communicate, on each member. If it throws on any, all throw an `Error` with the
  /// message of the lowest such rank. Collective.
  void agree(const std::function<void()>& work) const;

  /// The library's own view of the team.
  Transport& transport() const { return *transport_; }

  friend bool operator==(const Team&, const Team&) = default;

 private:
  explicit Team(std::shared_ptr<Transport> transport) : transport_(std::move(transport)) {}
  static Team from_mpi(const char* flavour, int fortran_handle);

  std::shared_ptr<Transport> transport_;
};

}  // namespace brickfield
