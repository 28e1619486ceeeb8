#include <pthread.h>
#include <string.h>

#include "reference.h"
#include "tests.h"

static void test_null_arguments(void) {
  int number;
  bf_index index;
  bf_field* field;
  bf_plan* plan;
  bf_descriptor* descriptor;
  REFUSED(bf_team_rank(NULL, &number), "bf_team_rank: the team is null.");
  REFUSED(bf_team_rank(world, NULL), "bf_team_rank: the pointer for the result is null.");
  REFUSED(bf_team_self(NULL), "bf_team_self: the pointer for the result is null.");
  REFUSED(bf_field_whole(NULL, 3, shape, NULL, &field), "bf_field_whole: the team is null.");
  REFUSED(bf_brick_size(NULL, &index), "the brick is null.");
  REFUSED(bf_fft_init(NULL, sizeof(bf_fft)), "the struct is null.");
  REFUSED(bf_fft_commit(NULL, NULL, &plan), "the fft is null.");
  REFUSED(bf_plan_forward(NULL, &index, &number, NULL), "bf_plan_forward: the plan is null.");
  REFUSED(bf_descriptor_create(BF_F64, BF_REAL, 2, NULL, &descriptor), "lengths is null.");
  REFUSED(bf_descriptor_create(BF_F64, BF_REAL, -2, shape, &descriptor), "the length of lengths is -2.");
  REFUSED(bf_descriptor_set_threads(NULL, 1), "the descriptor is null.");
  bf_team_destroy(NULL);
  bf_field_destroy(NULL);
  bf_array_destroy(NULL);
  bf_symmetric_destroy(NULL);
  bf_description_destroy(NULL);
  bf_plan_destroy(NULL);
  bf_descriptor_destroy(NULL);
}

/// Only the last rank is at fault, and all have to return.
static void test_errors_are_collective(void) {
  const int errs = rank == ranks - 1;
  bf_field *grid, *field = (bf_field*)&grid;
  REFUSED(bf_field_slabs(world, 3, errs ? NULL : shape, 0, NULL, &field), "shape is null.");
  CHECK(field == NULL);
  if (ranks == 3) CHECK(strcmp(bf_last_error(), "bf_field_slabs: on rank 2, shape is null.") == 0);
  REFUSED(bf_field_slabs(world, 3, shape, 0, NULL, errs ? NULL : &field), "the pointer for the result is null.");
  REFUSED(bf_field_create(world, 3, shape, errs, &(bf_brick){.dimensions = 3}, NULL, &field), "lower is null.");
  REFUSED(bf_field_create(world, 3, shape, errs, &(bf_brick){0}, NULL, &field), "has 0 values in lower");
  const bf_brick all = {.dimensions = 3, .lower = (const bf_index[3]){0}, .upper = shape};
  REFUSED(bf_field_create(world, 3, shape, 2 * errs, (bf_brick[]){all, all}, NULL, &field), "Field: bricks overlap");
  bf_storage stored;
  OK(bf_storage_init(&stored, sizeof stored));
  stored.device.kind = 9 * errs;
  REFUSED(bf_field_slabs(world, 3, shape, 0, &stored, &field), "there is no kind of device 9");

  OK(bf_field_slabs(world, 3, shape, 0, NULL, &grid));
  bf_array* array;
  REFUSED(bf_array_create(grid, errs ? 99 : BF_F64, &array), "there is no type 99.");
  bf_fft fft;
  bf_plan* plan;
  OK(bf_fft_init(&fft, sizeof fft));
  REFUSED(bf_fft_commit(&fft, NULL, &plan), "the input field is null.");
  fft.input = grid;
  REFUSED(bf_fft_commit(&fft, errs ? &(bf_options){0} : NULL, &plan), "Start it with bf_options_init.");
  fft.axis_count = errs;
  REFUSED(bf_fft_commit(&fft, NULL, &plan), "axes is null.");
  fft.axis_count = 1;
  fft.axes = (const int[]){3};
  CHECK(bf_fft_commit(&fft, NULL, &plan) == BF_ERROR);
  CHECK(strcmp(bf_last_error(), "Fft: there is no axis 3 in the shape (5, 4, 6).") == 0);
  fft.kinds = (const bf_kind[]){BF_DCT2};
  REFUSED(bf_fft_commit(&fft, NULL, &plan), "kinds is given, but kind_count is 0.");
  fft.kinds = NULL;
  fft.axis_count = 0;
  REFUSED(bf_fft_commit(&fft, NULL, &plan), "axes is given, but axis_count is 0.");

  fft.axes = NULL;
  OK(bf_fft_commit(&fft, NULL, &plan));
  REFUSED(bf_plan_forward(plan, NULL, NULL, NULL), "input buffer 0 is null, but its brick is not empty.");
  REFUSED(bf_plan_backward_buffers(plan, NULL, &(bf_buffers){0}, NULL, 0, NULL), "output is null.");
  bf_plan_destroy(plan);
  bf_field_destroy(grid);
}

static void test_struct_sizes(void) {
  bf_plan* plan;
  bf_fft fft = {0};
  REFUSED(bf_fft_commit(&fft, NULL, &plan), "the bf_fft has the size 0. Start it with bf_fft_init.");
  REFUSED(bf_fft_init(&fft, sizeof fft + 8), "use a library as new as the header");
}

static void* fail_elsewhere(void* unused) {
  CHECK(*bf_last_error() == 0);
  REFUSED(bf_team_barrier(NULL), "bf_team_barrier");
  return unused;
}

static void test_each_thread_has_its_message(void) {
  pthread_t thread;
  bf_index bytes;
  REFUSED(bf_type_size(8, &bytes), "bf_type_size: there is no type 8.");
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0 && pthread_join(thread, NULL) == 0);
  OK(bf_type_size(BF_F32, &bytes));
  CHECK(strcmp(bf_last_error(), "bf_type_size: there is no type 8.") == 0);
}

void test_errors(void) {
  test_null_arguments();
  test_errors_are_collective();
  test_struct_sizes();
  test_each_thread_has_its_message();
}
