#include "brickfield/mpi.hpp"
#include "harness/program.hpp"
#include "peers/peers.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  int thread_level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level);
  const Program program{.scope = Scope::mpi,
                        .make_arena = [] { return make_host_arena(bf::Team{MPI_COMM_WORLD}); },
                        .peers = {{"fftw", load_fftw_mpi}, {"mkl", load_mkl_cluster}}};
  const int status = program.run(argc, argv);
  // Other ranks may be waiting for this one. Leaving without finalising makes the launcher end them.
  if (status != Program::stopped) MPI_Finalize();
  return status;
}
