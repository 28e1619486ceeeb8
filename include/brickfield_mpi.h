// Teams from MPI communicators, for C. The library links no MPI: it loads the plug-in for the one named here.
#ifndef BRICKFIELD_MPI_H
#define BRICKFIELD_MPI_H

#include <mpi.h>

#include "brickfield.h"

/// The processes of a communicator, which is duplicated and left as it was. Collective.
static inline bf_status bf_team_from_mpi(MPI_Comm communicator, bf_team** team) {
  int started = 0;
  int finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  // `MPI_Comm_c2f` would abort. Without a flavour, the library looks for a running MPI and reports that there is none.
  if (!started || finished) return bf_team_from_mpi_handle(NULL, 0, team);
#ifdef OPEN_MPI
  return bf_team_from_mpi_handle("openmpi", MPI_Comm_c2f(communicator), team);
#else
  return bf_team_from_mpi_handle("mpich", MPI_Comm_c2f(communicator), team);
#endif
}

#endif
