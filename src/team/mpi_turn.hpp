#pragma once

#include "team/mpi.hpp"

namespace brickfield::mpi {

/// While it lives, no other team of this user has one on any of the team's nodes.
///
/// Open MPI 4 makes a window with the help of a file that is named for the communicator's number, which disjoint teams
/// can have in common. So they take turns.
class Turn {
 public:
  /// Collective. `leads` is set on one rank of each node.
  Turn(MPI_Comm communicator, bool leads);

 private:
  bool try_to_take();

  /// Closes a socket.
  std::shared_ptr<void> lock_;
};

}  // namespace brickfield::mpi
