// Types, devices and teams.
#include <string.h>

#include "tests.h"

static void test_names(void) {
  const bf_type types[] = {BF_F32, BF_F64, BF_F16, BF_BF16, BF_C64, BF_C128, BF_C32, BF_BC32};
  const char* type_names[] = {"f32", "f64", "f16", "bf16", "c64", "c128", "c32", "bc32"};
  const bf_index sizes[] = {4, 8, 2, 2, 8, 16, 4, 4};
  for (int i = 0; i < COUNT(types); ++i) {
    bf_index bytes;
    OK(bf_type_size(types[i], &bytes));
    CHECK(bytes == sizes[i] && strcmp(bf_type_name(types[i]), type_names[i]) == 0);
  }
  const bf_kind kinds[] = {BF_DFT,  BF_DCT1, BF_DCT2,        BF_DCT3,    BF_DCT4, BF_DST1,  BF_DST2,
                           BF_DST3, BF_DST4, BF_HALFCOMPLEX, BF_HARTLEY, BF_NONE, BF_WHOLE, -1};
  const char* kind_names[] = {"dft",  "dct1", "dct2",        "dct3",    "dct4", "dst1",  "dst2",
                              "dst3", "dst4", "halfcomplex", "hartley", "none", "whole", "unknown"};
  for (int i = 0; i < COUNT(kinds); ++i) CHECK(strcmp(bf_kind_name(kinds[i]), kind_names[i]) == 0);
}

static void test_devices(void) {
  int count;
  const bf_device* devices;
  const char* reason;
  const char* const* targets;
  char name[16];
  OK(bf_devices(&count, &devices));
  OK(bf_why_no_gpu(&reason));
  CHECK(devices[0].kind == BF_HOST && (count > 1) == bf_gpu_available() && (*reason == 0) == bf_gpu_available());
  OK(bf_simd_targets(&count, &targets));
  CHECK(strcmp(targets[count - 1], "baseline") == 0);
  OK(bf_device_name((bf_device){BF_GPU, 3}, name, sizeof name));
  CHECK(strcmp(name, "gpu 3") == 0);
  REFUSED(bf_device_name((bf_device){BF_PINNED, 0}, name, 6), "\"pinned\" does not fit 6");
}

static void test_teams(void) {
  bf_team *self, *copy;
  int answer, all[64];
  OK(bf_team_self(&self));
  OK(bf_team_size(self, &answer));
  CHECK(answer == 1);
  OK(bf_team_equal(self, world, &answer));
  CHECK(answer == (ranks == 1));
  OK(bf_team_copy(world, &copy));
  OK(bf_team_equal(copy, world, &answer));
  CHECK(answer);

  OK(bf_team_barrier(copy));
  answer = 10 * rank;
  OK(bf_team_all_gather(copy, &answer, sizeof answer, all));
  for (int r = 0; r < ranks; ++r) CHECK(all[r] == 10 * r);
  if (ranks > 1) REFUSED(bf_team_all_gather(copy, &answer, rank == 1 ? 2 : 4, all), "but rank 1 gives 2");
  OK(bf_team_agree(copy, NULL));
  REFUSED(bf_team_agree(copy, rank == ranks - 1 ? "The file is missing." : NULL), "The file is missing.");
  REFUSED(bf_team_agree(copy, rank == 0 ? "The first." : "Another."), "The first.");
  bf_team_destroy(copy);
  bf_team_destroy(self);
  REFUSED(bf_team_from_mpi_handle("lam", 0, &copy), "the flavour is \"lam\"");
}

void test_machine(void) {
  test_names();
  test_devices();
  test_teams();
}
