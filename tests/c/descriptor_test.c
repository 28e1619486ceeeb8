#include <stdlib.h>

#include "reference.h"
#include "tests.h"

/// Reads a parameter of type `T`, and compares it.
#define HAS(T, name, expected)                    \
  do {                                            \
    T found;                                      \
    OK(bf_descriptor_##name(descriptor, &found)); \
    CHECK(found == (expected));                   \
  } while (0)

static const values sample = {{BF_NONE, BF_NONE, BF_NONE}, 0, 1};
static const bf_index zeros[3] = {0};

static storage laid_out(bf_type type, const bf_index* extents, const bf_index* strides, const bf_index* offset,
                        void* data, void* imaginary) {
  const bf_brick brick = {.dimensions = 3, .lower = zeros, .upper = extents, .strides = strides, .offset = offset};
  return (storage){brick, type, data, imaginary};
}

static void test_real_in_place_with_defaults(void) {
  bf_descriptor* descriptor;
  OK(bf_descriptor_create(BF_F64, BF_REAL, 3, shape, &descriptor));
  const bf_index *lengths, *forward, *backward, halved[] = {5, 4, 4};
  OK(bf_descriptor_lengths(descriptor, &lengths));
  OK(bf_descriptor_forward_strides(descriptor, &forward));
  OK(bf_descriptor_backward_strides(descriptor, &backward));
  CHECK(is_list(lengths, 5, 4, 6) && is_list(forward + 1, 32, 8, 1) && is_list(backward + 1, 16, 4, 1));
  HAS(bf_type, precision, BF_F64);
  HAS(bf_domain, domain, BF_REAL);
  HAS(int, dimension, 3);
  HAS(bf_placement, placement, BF_IN_PLACE);
  HAS(int, is_committed, 0);

  double data[160], other[160];
  const storage x = laid_out(BF_F64, shape, forward + 1, forward, data, NULL);
  const storage y = laid_out(BF_C128, halved, backward + 1, backward, data, NULL);
  fill(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 1});
  REFUSED(bf_descriptor_compute_forward(descriptor, data, data), "commit");
  OK(bf_descriptor_commit(descriptor, NULL));
  OK(bf_descriptor_compute_forward(descriptor, data, data));
  CHECK(holds(y, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}));
  OK(bf_descriptor_compute_backward(descriptor, data, data));
  CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 120}));

  REFUSED(bf_descriptor_compute_forward(descriptor, data, other), "is in place");
  REFUSED(bf_descriptor_compute_forward(descriptor, NULL, NULL), "is null");
  REFUSED(bf_descriptor_set_complex_storage(descriptor, BF_PLANAR), "planar storage needs the complex domain");
  REFUSED(bf_descriptor_set_forward_strides(descriptor, 3, shape), "has 3 values");
  REFUSED(bf_descriptor_set_placement(descriptor, 7), "7 is not");
  REFUSED(bf_descriptor_set_device(descriptor, (bf_device){7, 0}), "there is no kind of device 7");
  HAS(int, is_committed, 1);
  bf_descriptor_destroy(descriptor);
}

/// Five planar transforms of 4 by 6, from C's order to Fortran's.
static void test_every_setting(void) {
  const bf_index forward[] = {3, 6, 1}, backward[] = {0, 5, 20}, packed[] = {24, 6, 1}, turned[] = {1, 5, 20};
  bf_descriptor *original, *descriptor;
  OK(bf_descriptor_create(BF_F32, BF_COMPLEX, 2, shape + 1, &original));
  OK(bf_descriptor_set_number_of_transforms(original, 5));
  OK(bf_descriptor_set_forward_strides(original, 3, forward));
  OK(bf_descriptor_set_backward_strides(original, 3, backward));
  OK(bf_descriptor_set_forward_distance(original, 24));
  OK(bf_descriptor_set_backward_distance(original, 1));
  OK(bf_descriptor_set_forward_scale(original, 0.5));
  OK(bf_descriptor_set_backward_scale(original, 0.25));
  OK(bf_descriptor_set_placement(original, BF_OUT_OF_PLACE));
  OK(bf_descriptor_set_complex_storage(original, BF_PLANAR));
  OK(bf_descriptor_set_workspace_placement(original, BF_EXTERNAL));
  OK(bf_descriptor_set_device(original, (bf_device){BF_PINNED, 0}));
  OK(bf_descriptor_set_threads(original, 2));
  OK(bf_descriptor_commit(original, &original));  // The CPU only keeps the stream.
  OK(bf_descriptor_copy(original, &descriptor));
  bf_descriptor_destroy(original);

  HAS(bf_index, number_of_transforms, 5);
  HAS(bf_index, forward_distance, 24);
  HAS(bf_index, backward_distance, 1);
  HAS(double, forward_scale, 0.5);
  HAS(double, backward_scale, 0.25);
  HAS(bf_placement, placement, BF_OUT_OF_PLACE);
  HAS(bf_complex_storage, complex_storage, BF_PLANAR);
  HAS(bf_workspace_placement, workspace_placement, BF_EXTERNAL);
  HAS(int, threads, 2);
  HAS(bf_stream, stream, (bf_stream)&original);
  bf_device device;
  OK(bf_descriptor_device(descriptor, &device));
  CHECK(device.kind == BF_PINNED);

  bf_index bytes;
  OK(bf_descriptor_workspace_external_bytes(descriptor, &bytes));
  void* workspace = malloc(bytes);
  REFUSED(bf_descriptor_set_workspace(descriptor, workspace, bytes - 1), "set_workspace");
  OK(bf_descriptor_set_workspace(descriptor, workspace, bytes));
  float parts[4][123];
  const storage x = laid_out(BF_C64, shape, packed, forward, parts[0], parts[1]);
  const storage y = laid_out(BF_C64, shape, turned, backward, parts[2], parts[3]);
  fill(x, sample);
  OK(bf_descriptor_compute_forward_planar(descriptor, parts[0], parts[1], parts[2], parts[3]));
  CHECK(holds(y, (values){{BF_NONE, BF_DFT, BF_DFT}, 0, 0.5}));
  OK(bf_descriptor_compute_backward_planar(descriptor, parts[2], parts[3], parts[0], parts[1]));
  CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 0, 3}));
  bf_descriptor_destroy(descriptor);
  free(workspace);
}

void test_descriptors(void) {
  test_real_in_place_with_defaults();
  test_every_setting();
}
