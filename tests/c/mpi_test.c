#include <brickfield_mpi.h>

#include "check.h"

int main(int argc, char** argv) {
  bf_team *team, *none;
  REFUSED(bf_team_from_mpi(MPI_COMM_WORLD, &none), "MPI is not running");
  MPI_Init(&argc, &argv);

  // The even ranks and the odd ones, each in reverse.
  int world_rank, rank, size, found;
  MPI_Comm half;
  MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
  MPI_Comm_split(MPI_COMM_WORLD, world_rank % 2, -world_rank, &half);
  MPI_Comm_rank(half, &rank);
  MPI_Comm_size(half, &size);
  OK(bf_team_from_mpi(half, &team));
  REFUSED(bf_team_from_mpi(half, rank == 0 ? NULL : &none), "the pointer for the result is null");
  MPI_Comm_free(&half);
  OK(bf_team_rank(team, &found));
  CHECK(found == rank);
  OK(bf_team_size(team, &found));
  CHECK(found == size);
  int members[64];
  OK(bf_team_all_gather(team, &world_rank, sizeof world_rank, members));
  for (int r = 0; r < size; ++r) CHECK(members[r] == world_rank + 2 * (rank - r));
  REFUSED(bf_team_from_mpi(MPI_COMM_NULL, &none), "MPI_COMM_NULL");

  MPI_Finalize();
  REFUSED(bf_team_from_mpi(MPI_COMM_WORLD, &none), "MPI is not running");
  bf_team_destroy(team);
  return 0;
}
