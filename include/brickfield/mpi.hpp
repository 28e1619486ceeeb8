#pragma once

#include <mpi.h>

#include "brickfield/team.hpp"

namespace brickfield {

/// Lets `Team{communicator}` compile. The library links no MPI: it loads the plug-in for the MPI named here.
template <>
struct CommunicatorTraits<MPI_Comm> {
#ifdef OPEN_MPI
  static constexpr const char* flavour = "openmpi";
#else
  static constexpr const char* flavour = "mpich";
#endif

  static int handle(MPI_Comm communicator) {
    int started = 0;
    int finished = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&finished);
    if (started == 0 || finished != 0)
      throw Error("Team: MPI is not running. Make teams between MPI_Init and MPI_Finalize.");
    return MPI_Comm_c2f(communicator);
  }
};

}  // namespace brickfield
