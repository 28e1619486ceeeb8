#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "brickfield/error.hpp"

namespace brickfield {

class Transport;

/// Says how a communicator type reaches the library. `brickfield/mpi.hpp` specialises it for `MPI_Comm`.
template <class Communicator>
struct CommunicatorTraits;

/// The ranks `start + i * stride` of another team, for `i < size`.
struct Triplet {
  int start = 0;
  int stride = 1;
  int size = 1;

  friend bool operator==(const Triplet&, const Triplet&) = default;
};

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

  /// Those of `world()` that are on this node. The first call is collective over the world.
  static Team shared();

  /// What a split gives the ranks that it leaves out. Its rank and size are -1, its splits are invalid too, and any
  /// other collective call throws an `Error`.
  static Team invalid();

  /// The processes of an MPI communicator, which is duplicated and left as it was. Collective.
  template <class Communicator, class Traits = CommunicatorTraits<Communicator>, class = decltype(Traits::flavour)>
  explicit Team(Communicator communicator) : Team(from_mpi(Traits::flavour, Traits::handle(communicator))) {}

  int rank() const;
  int size() const;

  bool is_valid() const { return size() > 0; }

  // Splits are collective. Each new team has a communicator of its own, so teams can work at the same time.

  /// Member `i` is rank `start + i * stride` of this team. The stride may be negative, and 0 if the size is 1. All
  /// ranks get the same `Error` if they disagree, or if a member would lie outside this team.
  Team split_strided(int start, int stride, int size) const;

  /// Lays the ranks out in rows of `x_range`, of which the last may be short. Returns this rank's row and its column.
  std::pair<Team, Team> split_2d(int x_range) const;

  /// The ranks that give the same colour, in the order of their keys and then of their ranks. A negative colour gives
  /// the invalid team.
  Team split(int colour, int key = 0) const;

  /// The ranks that are on this node.
  Team split_shared() const;

  /// The team that it was split from; otherwise the invalid team.
  Team parent() const;

  /// Where its members are in the parent and in the world. A split by colour or by node has only the rank tables, and
  /// neither it nor its children have a triplet in the world.
  std::optional<Triplet> in_parent() const;
  std::optional<Triplet> in_world() const;
  const std::vector<int>& parent_ranks() const;
  const std::vector<int>& world_ranks() const;

  /// The rank that a member of this team has in another; empty unless it is a member of both.
  std::optional<int> translate(int rank, const Team& other) const;

  /// This process's earlier puts and atomics on the team's symmetric memory reach each rank before its later ones.
  void fence() const;

  /// Completes them, and nonblocking gets. Those on a stream complete with the stream.
  void quiet() const;

  /// `quiet`, and then waits until every member has called it. Collective.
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
  explicit Team(std::shared_ptr<Transport> transport);
  static Team from_mpi(const char* flavour, int fortran_handle);
  Team child(std::vector<int> members, std::optional<Triplet> triplet) const;

  std::shared_ptr<Transport> transport_;
};

}  // namespace brickfield
