#include <mpi.h>

#include "api/harness/world.hpp"

int main(int argc, char** argv) {
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  const int status = brickfield::test::run_tests(argc, argv);
  MPI_Finalize();
  return status;
}
