// usage: brickfield_time_c N THREADS
//
// Prints the seconds of a forward c128 transform of N^3 points: the best of 7 batches that last 20 ms or more.
#define _POSIX_C_SOURCE 200112L
#include <brickfield.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(bf_status status) {
  if (status == BF_SUCCESS) return;
  fprintf(stderr, "%s\n", bf_last_error());
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double batch(const bf_plan* plan, const void* x, void* y, long calls) {
  const double start = now();
  for (long i = 0; i < calls; ++i) check(bf_plan_forward(plan, x, y, NULL));
  return now() - start;
}

int main(int argc, char** argv) {
  if (argc != 3) return fputs("usage: brickfield_time_c N THREADS\n", stderr), 2;
  const bf_index n = atoi(argv[1]), shape[] = {n, n, n};
  bf_team* self;
  bf_field* grid;
  bf_array *input, *output;
  bf_fft fft;
  bf_options options;
  bf_plan* plan;
  void *x, *y;
  check(bf_team_self(&self));
  check(bf_field_whole(self, 3, shape, NULL, &grid));
  check(bf_fft_init(&fft, sizeof fft));
  check(bf_options_init(&options, sizeof options));
  fft.input = grid;
  options.threads = atoi(argv[2]);
  check(bf_fft_commit(&fft, &options, &plan));
  check(bf_array_create(grid, BF_C128, &input));
  check(bf_array_create(grid, BF_C128, &output));
  check(bf_array_data(input, 0, &x));
  check(bf_array_data(output, 0, &y));
  for (bf_index i = 0; i < 2 * n * n * n; ++i) ((double*)x)[i] = (double)(i % 7);

  long calls = 1;
  while (batch(plan, x, y, calls) < 0.02) calls *= 2;
  double best = INFINITY;
  for (int i = 0; i < 7; ++i) best = fmin(best, batch(plan, x, y, calls) / (double)calls);
  printf("{\"interface\": \"c\", \"n\": %d, \"threads\": %d, \"seconds\": %.4e}\n", (int)n, options.threads, best);
  return 0;
}
