#include <string.h>

#include "reference.h"
#include "tests.h"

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

  const bf_buffers from = {.array = density}, to = {.array = spectrum};
  fill(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 1});
  OK(bf_array_write(density, 0, x.data, NULL));
  OK(bf_plan_forward_buffers(plan, &from, &to, NULL, 0, NULL));
  OK(bf_array_read(spectrum, 0, y.data, NULL));
  CHECK(holds(y, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}));
  OK(bf_plan_backward_buffers(plan, &(bf_buffers){count, pointers, NULL}, &from, NULL, 0, NULL));
  OK(bf_array_read(density, 0, x.data, NULL));
  CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 120}));

  REFUSED(bf_plan_forward_buffers(plan, &to, &from, NULL, 0, NULL), "is an Array of c128, but the plan takes f64");
  REFUSED(bf_plan_forward_buffers(plan, &(bf_buffers){1, pointers, density}, &to, NULL, 0, NULL), "both an array and");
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
