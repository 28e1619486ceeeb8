#pragma once

#include <mpi.h>

#include <vector>

#include "harness/arena.hpp"

namespace bench {

/// Moves a 3-D array between two layouts on all ranks, by persistent MPI messages that need no packing by the caller.
/// The last axis must be contiguous in both.
class Exchange {
 public:
  /// Collective.
  Exchange(const Part& from, const Part& to);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  /// Collective.
  void run();

 private:
  /// Prepares, with `MPI_Send_init` or `MPI_Recv_init`, a message for each rank whose `other` brick meets `own`.
  template <class Prepare>
  void add_messages(const Part& own, const bf::Brick& other, Prepare prepare);

  std::vector<MPI_Datatype> types_;
  std::vector<MPI_Request> messages_;
};

}  // namespace bench
