// With an argument, runs the tests of arrays and symmetric memory on a GPU.
#include <stdio.h>

#include "tests.h"

bf_team* world;
int rank, ranks;

int main(int argc, char** argv) {
  (void)argv;
  OK(bf_team_world(&world));
  OK(bf_team_rank(world, &rank));
  OK(bf_team_size(world, &ranks));
  if (argc == 1) {
    test_machine();
    test_splits();
    test_one_sided((bf_device){BF_HOST, 0});
    test_fields();
    test_arrays((bf_device){BF_HOST, 0});
    test_ffts();
    test_descriptors();
    test_errors();
  } else if (bf_gpu_available()) {
    test_one_sided((bf_device){BF_GPU, 0});
    test_arrays((bf_device){BF_GPU, 0});
  } else {
    puts("Skipped: no GPU is available.");
  }
  if (rank == 0) printf("Done on %d rank%s.\n", ranks, ranks == 1 ? "" : "s");
  bf_team_destroy(world);
  return 0;
}
