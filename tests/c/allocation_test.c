#include <string.h>

#include "allocations.h"
#include "check.h"

static double x[3][2 * 8 * 8], y[3][2 * 8 * 8];

static void test_runs_allocate_nothing(const bf_field* grid, int arrays) {
  bf_fft fft;
  bf_plan* plan;
  const long at_first = allocations();
  OK(bf_fft_init(&fft, sizeof fft));
  fft.input = grid;
  fft.arrays = arrays;
  OK(bf_fft_commit(&fft, NULL, &plan));
  static char memory[1 << 20];
  const bf_work_area area = {{BF_HOST, 0}, memory, sizeof memory};
  const bf_buffers left = {arrays, (void*[]){x[0], x[1], x[2]}, NULL},
                   right = {arrays, (void*[]){y[0], y[1], y[2]}, NULL};

  const long before = allocations();
  if (arrays == 1) OK(bf_plan_forward(plan, x, y, NULL));
  OK(bf_plan_forward_buffers(plan, &left, &right, NULL, 0, NULL));
  OK(bf_plan_backward_buffers(plan, &right, &left, NULL, 1, &area));
  CHECK(before > at_first && allocations() == before);
  bf_plan_destroy(plan);
}

int main(void) {
  bf_team* self;
  bf_field *grid, *copy;
  OK(bf_team_self(&self));
  OK(bf_field_whole(self, 2, (const bf_index[]){8, 8}, NULL, &grid));
  test_runs_allocate_nothing(grid, 1);
  test_runs_allocate_nothing(grid, 3);

  is_memory_spent = 1;
  const bf_status status = bf_field_copy(grid, &copy);
  is_memory_spent = 0;
  CHECK(status == BF_OUT_OF_MEMORY && copy == NULL && strstr(bf_last_error(), "out of memory"));
  bf_field_destroy(grid);
  bf_team_destroy(self);
  return 0;
}
