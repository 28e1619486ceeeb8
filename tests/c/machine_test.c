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

static void test_device_info(void) {
  int count;
  const bf_device* devices;
  bf_device_info info;
  OK(bf_devices(&count, &devices));
  for (int i = 0; i < count; ++i) {
    OK(bf_device_describe(devices[i], &info, sizeof info));
    CHECK(*info.name && *info.architecture && info.memory_bytes > 0);
    CHECK(i == 0
              ? info.cpu.hardware_threads >= info.cpu.usable_threads && info.cpu.usable_threads > 0 && *info.simd_target
              : info.gpu.limits.threads_per_block == 1024 && *info.uuid);
  }
  REFUSED(bf_device_describe((bf_device){BF_GPU, 999}, &info, sizeof info), count > 1 ? "999" : "no GPU is available");
  REFUSED(bf_device_describe(devices[0], &info, 0), "size is 0");
  bf_device own = {0};
  CHECK(bf_gpu_for(world, &own) == (count > 1 ? BF_SUCCESS : BF_ERROR) && (own.kind == BF_GPU) == (count > 1));

  bf_version version;
  OK(bf_decode_version(BF_AMD, 60241134, &version));
  CHECK(version.major == 6 && version.minor == 2 && version.patch == 41134);
  REFUSED(bf_decode_version(2, 12040, &version), "there is no vendor 2");
  const bf_index items[] = {100, 16, 0}, block[] = {32, 8, 1};
  bf_index grid[3];
  OK(bf_cover(items, block, NULL, grid));
  CHECK(is_list(grid, 4, 2, 1));
  OK(bf_check_launch(grid, block, &(bf_launch_limits){{4, 2, 1}, {32, 8, 1}, 256, 128}));
  REFUSED(bf_check_launch(grid, block, &(bf_launch_limits){{4, 2, 1}, {32, 8, 1}, 255, 128}), "255");
  REFUSED(bf_cover(NULL, block, NULL, grid), "items is null");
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
  test_device_info();
  test_teams();
}
