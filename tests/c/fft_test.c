#include <stdlib.h>
#include <string.h>

#include "reference.h"
#include "tests.h"

static const values sample = {{BF_NONE, BF_NONE, BF_NONE}, 0, 1}, spectrum = {{BF_DFT, BF_DFT, BF_DFT}, 0, 1};

static values scaled(values original, double scale) {
  original.scale = scale;
  return original;
}

static bf_fft fft_of(const bf_field* input, bf_type type) {
  bf_fft fft;
  OK(bf_fft_init(&fft, sizeof fft));
  fft.input = input;
  fft.type = type;
  return fft;
}

static bf_field* slabs(int axis) {
  bf_field* field;
  OK(bf_field_slabs(world, 3, shape, axis, NULL, &field));
  return field;
}

/// Runs a transform with at most one brick on each rank, there and back.
static void check_round_trip(bf_fft fft, bf_type output_type, values expected, double normalisation) {
  bf_plan* plan;
  const bf_field *input, *output;
  double factor;
  OK(bf_fft_commit(&fft, NULL, &plan));
  OK(bf_plan_input(plan, &input));
  OK(bf_plan_output(plan, &output));
  OK(bf_plan_normalisation(plan, &factor));
  CHECK(factor == normalisation);

  const storage x = allocate(input, 0, fft.type), y = allocate(output, 0, output_type);
  values start = sample;
  start.is_real = expected.is_real;
  fill(x, start);
  OK(bf_plan_forward(plan, x.data, y.data, NULL));
  CHECK(holds(y, expected) && holds(x, start));
  OK(bf_plan_backward(plan, y.data, x.data, NULL));
  CHECK(holds(x, scaled(start, normalisation)));
  if (x.data && *x.brick.offset > 0) CHECK(*(unsigned char*)x.data == untouched);
  release(x);
  release(y);
  bf_plan_destroy(plan);
}

static void test_settings(void) {
  const bf_index ghosts[] = {1, 2, 1};
  bf_storage stored;
  OK(bf_storage_init(&stored, sizeof stored));
  stored.ghosts = ghosts;
  bf_field *grid, *whole;
  OK(bf_field_pencils(world, 3, shape, NULL, NULL, &stored, &grid));
  OK(bf_field_whole(world, 3, shape, NULL, &whole));

  bf_fft fft;
  OK(bf_fft_init(&fft, sizeof fft));
  fft.input = grid;
  check_round_trip(fft, BF_C128, spectrum, 120);
  fft.output = whole;
  fft.forward_scale = 0.5;
  fft.backward_scale = 0.25;
  check_round_trip(fft, BF_C128, scaled(spectrum, 0.5), 15);
  check_round_trip(fft_of(whole, BF_F32), BF_C64, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}, 120);

  fft = fft_of(grid, BF_F64);
  fft.axes = (const int[]){-1, 0};
  fft.axis_count = 2;
  check_round_trip(fft, BF_C128, (values){{BF_DFT, BF_NONE, BF_DFT}, 1, 1}, 30);
  fft.kinds = (const bf_kind[]){BF_DCT2, BF_DST1};
  fft.kind_count = 2;
  check_round_trip(fft, BF_F64, (values){{BF_DST1, BF_NONE, BF_DCT2}, 1, 1}, 12 * 12);

  fft = fft_of(grid, BF_BF16);
  fft.output_type = BF_C64;
  check_round_trip(fft, BF_C64, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}, 120);
  bf_field_destroy(grid);
  bf_field_destroy(whole);
}

static void test_in_place(void) {
  bf_field* grid = slabs(2);
  bf_fft fft = fft_of(grid, BF_C64);
  fft.output = grid;
  fft.in_place = 1;
  bf_plan* plan;
  OK(bf_fft_commit(&fft, NULL, &plan));
  const storage x = allocate(grid, 0, BF_C64);
  fill(x, sample);
  OK(bf_plan_forward(plan, x.data, x.data, NULL));
  CHECK(holds(x, spectrum));
  release(x);
  bf_plan_destroy(plan);
  bf_field_destroy(grid);
}

/// Two planar arrays, each in two overlapping bricks on every rank, one of them in Fortran's order.
static void test_many_buffers(void) {
  const bf_index zeros[] = {0, 0, 0}, from[] = {2, 0, 0}, to[] = {3, 4, 6}, strides[] = {1, 3, 12}, offset = 5;
  const bf_brick bricks[] = {{.dimensions = 3, .lower = zeros, .upper = to, .strides = strides, .offset = &offset},
                             {.dimensions = 3, .lower = from, .upper = shape}};
  bf_field_options options;
  OK(bf_field_options_init(&options, sizeof options));
  options.replicas = options.planar = 1;
  bf_field *input, *output = slabs(1);
  OK(bf_field_create(world, 3, shape, 2, bricks, &options, &input));
  bf_fft fft = fft_of(input, BF_C128);
  fft.output = output;
  fft.arrays = 2;
  bf_plan* plan;
  OK(bf_fft_commit(&fft, NULL, &plan));

  storage x[4], y[2];
  void *sources[8], *targets[2];
  for (int i = 0; i < 4; ++i) {
    x[i] = allocate(input, i % 2, BF_C128);
    fill(x[i], scaled(sample, i < 2 ? 1 : 2));
    sources[2 * i] = x[i].data;
    sources[2 * i + 1] = x[i].imaginary;
  }
  CHECK(is_list(x[0].brick.strides, 1, 3, 12) && *x[0].brick.offset == 5);
  for (int i = 0; i < 2; ++i) {
    y[i] = allocate(output, 0, BF_C128);
    targets[i] = y[i].data;
  }
  const bf_buffers left = {8, sources, NULL}, right = {2, targets, NULL};
  OK(bf_plan_forward_buffers(plan, &left, &right, NULL, 0, NULL));
  CHECK(holds(y[0], spectrum) && holds(y[1], scaled(spectrum, 2)));
  OK(bf_plan_backward_buffers(plan, &right, &left, NULL, 0, NULL));
  for (int i = 0; i < 4; ++i) CHECK(holds(x[i], scaled(sample, i < 2 ? 120 : 240)));
  REFUSED(bf_plan_forward_buffers(plan, &right, &right, NULL, 0, NULL), "the input has 2 buffers");
  for (int i = 0; i < 6; ++i) release(i < 4 ? x[i] : y[i - 4]);
  bf_plan_destroy(plan);
  bf_field_destroy(input);
  bf_field_destroy(output);
}

static void test_description_and_lent_workspace(void) {
  bf_field* grid = slabs(0);
  const bf_fft fft = fft_of(grid, BF_F64);
  bf_options options;
  OK(bf_options_init(&options, sizeof options));
  options.threads = options.reproducible = options.external_workspace = 1;
  bf_description* before;
  const bf_description* after;
  bf_plan* plan;
  OK(bf_fft_describe(&fft, &options, &before));
  OK(bf_fft_commit(&fft, &options, &plan));
  OK(bf_plan_describe(plan, &after));

  const char *foretold, *told;
  int exchanges, passes, count, external_count;
  bf_type type;
  bf_workspace all, external;
  OK(bf_description_text(before, &foretold));
  OK(bf_description_text(after, &told));
  OK(bf_description_exchanges(before, &exchanges));
  OK(bf_description_passes(before, &passes));
  OK(bf_description_output_type(before, &type));
  CHECK(*told && strcmp(foretold, told) == 0 && (exchanges > 0) == (ranks > 1) && passes > 0 && type == BF_C128);
  OK(bf_description_workspace_count(before, &count));
  OK(bf_description_external_workspace_count(before, &external_count));
  OK(bf_description_workspace(before, 0, &all));
  OK(bf_description_external_workspace(before, 0, &external));
  CHECK(count == 1 && external_count == 1 && external.device.kind == BF_HOST && external.bytes < all.bytes);
  REFUSED(bf_description_workspace(before, 1, &all), "there is no entry 1");

  const bf_field *input, *output;
  OK(bf_description_input(before, &input));
  OK(bf_description_output(before, &output));
  storage x = allocate(input, 0, BF_F64), y = allocate(output, 0, BF_C128);
  const bf_buffers left = {1, &x.data, NULL}, right = {1, &y.data, NULL};
  const bf_work_area area = {external.device, malloc(external.bytes), external.bytes};
  fill(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 1});
  REFUSED(bf_plan_forward(plan, x.data, y.data, NULL), "the plan needs a workspace");
  REFUSED(bf_plan_forward_buffers(plan, &left, &right, NULL, 1, NULL), "areas is null");
  OK(bf_plan_forward_buffers(plan, &left, &right, NULL, 1, &area));
  CHECK(holds(y, (values){{BF_DFT, BF_DFT, BF_DFT}, 1, 1}));
  OK(bf_plan_backward_buffers(plan, &right, &left, NULL, 1, &area));
  CHECK(holds(x, (values){{BF_NONE, BF_NONE, BF_NONE}, 1, 120}));
  free(area.memory);
  release(x);
  release(y);
  bf_description_destroy(before);
  bf_plan_destroy(plan);
  bf_field_destroy(grid);
}

/// A program built against an older header has shorter structs, and anything may lie behind them.
static void test_shorter_struct(void) {
  bf_field* grid = slabs(0);
  bf_fft fft;
  memset(&fft, 0xff, sizeof fft);
  OK(bf_fft_init(&fft, offsetof(bf_fft, forward_scale)));
  CHECK(fft.arrays == -1);
  fft.input = grid;
  check_round_trip(fft, BF_C128, spectrum, 120);
  bf_field_destroy(grid);
}

void test_ffts(void) {
  test_settings();
  test_in_place();
  test_many_buffers();
  test_description_and_lent_workspace();
  test_shorter_struct();
}
