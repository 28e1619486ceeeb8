// Solves laplacian(u) = f in a periodic box of side 2 pi, on any number of ranks, and compares with the exact u.
#include <brickfield_mpi.h>
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const bf_index n[3] = {32, 24, 20};

static void check(bf_status status) {
  if (status == BF_SUCCESS) return;
  fprintf(stderr, "%s\n", bf_last_error());
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static double exact(bf_index i, bf_index j, bf_index k) {
  const double side = 2 * acos(-1);
  return sin(side * i / n[0]) * cos(2 * side * j / n[1]) * sin(3 * side * k / n[2]);
}

static double wavenumber(bf_index i, int axis) { return (double)(2 * i <= n[axis] ? i : i - n[axis]); }

static bf_index place(const bf_brick* b, bf_index i, bf_index j, bf_index k) {
  return *b->offset + (i - b->lower[0]) * b->strides[0] + (j - b->lower[1]) * b->strides[1] +
         (k - b->lower[2]) * b->strides[2];
}

#define FOR_EACH_POINT(b)                              \
  for (bf_index i = b.lower[0]; i < b.upper[0]; ++i)   \
    for (bf_index j = b.lower[1]; j < b.upper[1]; ++j) \
      for (bf_index k = b.lower[2]; k < b.upper[2]; ++k)

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  bf_team* team;
  bf_field* grid;
  check(bf_team_from_mpi(MPI_COMM_WORLD, &team));
  check(bf_field_slabs(team, 3, n, 0, NULL, &grid));

  bf_fft fft;
  bf_plan* plan;
  check(bf_fft_init(&fft, sizeof fft));
  fft.input = grid;
  fft.type = BF_F64;
  fft.backward_scale = 1.0 / (double)(n[0] * n[1] * n[2]);
  check(bf_fft_commit(&fft, NULL, &plan));

  // The plan has chosen how the spectrum is shared out.
  const bf_field* output;
  bf_brick cells, modes;
  bf_index cell_count, mode_count;
  check(bf_plan_output(plan, &output));
  check(bf_field_brick(grid, 0, &cells));
  check(bf_field_brick(output, 0, &modes));
  check(bf_brick_buffer_size(&cells, &cell_count));
  check(bf_brick_buffer_size(&modes, &mode_count));
  double* u = calloc(cell_count, sizeof *u);
  double complex* spectrum = calloc(mode_count, sizeof *spectrum);

  FOR_EACH_POINT(cells) u[place(&cells, i, j, k)] = -14 * exact(i, j, k);
  check(bf_plan_forward(plan, u, spectrum, NULL));
  FOR_EACH_POINT(modes) {
    const double square = pow(wavenumber(i, 0), 2) + pow(wavenumber(j, 1), 2) + pow(wavenumber(k, 2), 2);
    spectrum[place(&modes, i, j, k)] *= square > 0 ? -1 / square : 0;
  }
  check(bf_plan_backward(plan, spectrum, u, NULL));

  double error = 0;
  FOR_EACH_POINT(cells) error += pow(u[place(&cells, i, j, k)] - exact(i, j, k), 2);
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  error = sqrt(error * fft.backward_scale);
  int rank, ranks;
  check(bf_team_rank(team, &rank));
  check(bf_team_size(team, &ranks));
  if (rank == 0) printf("The RMS error is %.1e on %d rank%s.\n", error, ranks, ranks == 1 ? "" : "s");

  free(u);
  free(spectrum);
  bf_plan_destroy(plan);
  bf_field_destroy(grid);
  bf_team_destroy(team);
  MPI_Finalize();
  return error < 1e-14 ? 0 : 1;
}
