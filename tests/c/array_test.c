#include <string.h>

#include "reference.h"
#include "tests.h"

/// Such a plan refuses pointers, so it shows that each array arrives as one.
static void test_arrays_only(const bf_field* input, const bf_field* output) {
  bf_fft fft;
  bf_options options;
  bf_plan* plan;
  OK(bf_fft_init(&fft, sizeof fft));
  OK(bf_options_init(&options, sizeof options));
  fft.input = input;
  fft.output = output;
  fft.type = BF_F64;
  fft.arrays = 2;
  options.arrays_only = 1;
  OK(bf_fft_commit(&fft, &options, &plan));
  bf_array *densities[2], *spectra[2];
  void* pointers[2];
  const storage x = allocate(input, 0, BF_F64), y = allocate(output, 0, BF_C128);
  for (int i = 0; i < 2; ++i) {
    OK(bf_array_create(input, BF_F64, &densities[i]));
    OK(bf_array_create(output, BF_C128, &spectra[i]));
    fill(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, i + 1});
    OK(bf_array_write(densities[i], 0, x.data, NULL));
    OK(bf_array_data(densities[i], 0, &pointers[i]));
  }

  const bf_buffers from = {.count = 2, .arrays = densities}, to = {.count = 2, .arrays = spectra};
  const bf_buffers lacking = {.count = 2, .arrays = (bf_array*[]){densities[0], NULL}};
  REFUSED(bf_plan_forward_buffers(plan, &(bf_buffers){2, pointers, NULL}, &to, NULL, 0, NULL), "has to be an Array");
  REFUSED(bf_plan_forward_buffers(plan, &lacking, &to, NULL, 0, NULL), "an array is null");
  OK(bf_plan_forward_buffers(plan, &from, &to, NULL, 0, NULL));
  for (int i = 0; i < 2; ++i) {
    OK(bf_array_read(spectra[i], 0, y.data, NULL));
    CHECK(holds(y, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, i + 1}));
  }
  OK(bf_plan_backward_buffers(plan, &to, &from, NULL, 0, NULL));
  for (int i = 0; i < 2; ++i) {
    OK(bf_array_read(densities[i], 0, x.data, NULL));
    CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 120 * (i + 1)}));
    bf_array_destroy(densities[i]);
    bf_array_destroy(spectra[i]);
  }
  release(x);
  release(y);
  bf_plan_destroy(plan);
}

void test_arrays(bf_device device) {
  bf_storage stored;
  OK(bf_storage_init(&stored, sizeof stored));
  stored.device = device;
  bf_field* grid;
  OK(bf_field_slabs(world, 3, shape, 0, &stored, &grid));
  bf_fft fft;
  OK(bf_fft_init(&fft, sizeof fft));
  fft.input = grid;
  fft.type = BF_F64;
  bf_plan* plan;
  const bf_field *output, *own;
  OK(bf_fft_commit(&fft, NULL, &plan));
  OK(bf_plan_output(plan, &output));
  bf_array *density, *spectrum;
  OK(bf_array_create(grid, BF_F64, &density));
  OK(bf_array_create(output, BF_C128, &spectrum));
  test_arrays_only(grid, output);
  bf_field_destroy(grid);

  bf_type type;
  bf_index bytes, elements;
  void* data;
  void* const* pointers;
  int count;
  OK(bf_array_field(density, &own));
  const storage x = allocate(own, 0, BF_F64), y = allocate(output, 0, BF_C128);
  OK(bf_array_type(spectrum, &type));
  OK(bf_array_bytes(spectrum, 0, &bytes));
  OK(bf_brick_size(&y.brick, &elements));
  OK(bf_array_data(spectrum, 0, &data));
  OK(bf_array_buffers(spectrum, &count, &pointers));
  CHECK(type == BF_C128 && bytes == 16 * elements && count == 1 && pointers[0] == data);

  const bf_buffers from = {.count = 1, .arrays = &density}, to = {.count = 1, .arrays = &spectrum};
  fill(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 1});
  OK(bf_array_write(density, 0, x.data, NULL));
  OK(bf_plan_forward_buffers(plan, &from, &to, NULL, 0, NULL));
  OK(bf_array_read(spectrum, 0, y.data, NULL));
  CHECK(holds(y, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}));
  OK(bf_plan_backward_buffers(plan, &(bf_buffers){count, pointers, NULL}, &from, NULL, 0, NULL));
  OK(bf_array_read(density, 0, x.data, NULL));
  CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 120}));

  REFUSED(bf_plan_forward_buffers(plan, &to, &from, NULL, 0, NULL), "is an Array of c128, but the plan takes f64");
  REFUSED(bf_plan_forward_buffers(plan, &(bf_buffers){1, pointers, &density}, &to, NULL, 0, NULL), "both arrays and");
  REFUSED(bf_plan_forward_buffers(plan, &(bf_buffers){.arrays = &density}, &to, NULL, 0, NULL), "their count is 0");
  REFUSED(bf_array_create(output, BF_I32, &(bf_array*){NULL}), "i32 is only for atomics, waits and reductions.");
  REFUSED(bf_array_data(density, 1, &data), "Array: there is no brick 1");
  REFUSED(bf_array_bytes(density, -1, &bytes), "there is no brick -1");
  REFUSED(bf_array_write(density, 0, NULL, NULL), "bf_array_write: from is null.");
  REFUSED(bf_array_read(density, 0, NULL, NULL), "bf_array_read: to is null.");
  release(x);
  release(y);
  bf_plan_destroy(plan);
  bf_array_destroy(density);
  bf_array_destroy(spectrum);
}
