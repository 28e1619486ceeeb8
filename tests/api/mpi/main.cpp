#include <mpi.h>

#include "api/harness/world.hpp"

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int status = brickfield::test::run_tests(argc, argv);
  MPI_Finalize();
  return status;
}
