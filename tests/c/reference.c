#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const bf_index shape[3] = {5, 4, 6};

/// Small whole numbers, which every type holds exactly.
static double complex sample(int is_real, const bf_index j[3]) {
  const bf_index mixed = j[0] * j[0] * 3 + j[1] * 5 + j[2] * (j[2] + j[0]) * 7 + j[1] * j[2];
  return (double)(mixed % 11 - 5) + (is_real ? 0 : (double)(mixed % 7 - 3) * I);
}

static double complex weight(bf_kind kind, double j, double k, double n) {
  const double pi = acos(-1);
  switch (kind) {
    case BF_DFT:
      return cexp(-2 * pi * I * fmod(j * k, n) / n);
    case BF_DCT2:
      return 2 * cos(pi * (j + 0.5) * k / n);
    case BF_DST1:
      return 2 * sin(pi * (j + 1) * (k + 1) / (n + 1));
    default:
      return j == k;
  }
}

static void index_of(bf_index number, const bf_index* lower, const bf_index* upper, bf_index index[3]) {
  for (int a = 2; a >= 0; --a) {
    index[a] = lower[a] + number % (upper[a] - lower[a]);
    number /= upper[a] - lower[a];
  }
}

double complex value_at(values of, const bf_index index[3]) {
  const bf_index zeros[3] = {0};
  double complex sum = 0;
  for (bf_index number = 0; number < shape[0] * shape[1] * shape[2]; ++number) {
    bf_index j[3];
    index_of(number, zeros, shape, j);
    double complex term = sample(of.is_real, j);
    for (int a = 0; a < 3; ++a) term *= weight(of.kinds[a], (double)j[a], (double)index[a], (double)shape[a]);
    sum += term;
  }
  return of.scale * sum;
}

static void* untouched_memory(bf_index bytes) { return bytes == 0 ? NULL : memset(malloc(bytes), untouched, bytes); }

storage allocate(const bf_field* field, int brick, bf_type type) {
  static const bf_index zeros[3] = {0};
  storage memory = {.brick = {.dimensions = 3, .lower = zeros, .upper = zeros}, .type = type};
  int bricks, planar;
  bf_index elements, bytes;
  OK(bf_field_brick_count(field, &bricks));
  OK(bf_field_is_planar(field, &planar));
  if (brick < bricks) OK(bf_field_brick(field, brick, &memory.brick));
  OK(bf_brick_buffer_size(&memory.brick, &elements));
  OK(bf_type_size(type, &bytes));
  memory.data = untouched_memory(elements * bytes);
  if (planar) memory.imaginary = untouched_memory(elements * bytes / 2);
  return memory;
}

void release(storage memory) {
  free(memory.data);
  free(memory.imaginary);
}

/// Stores a real number of one of these types, or loads it if `value` is null.
static double number_at(bf_type type, void* data, bf_index place, const double* value) {
  if (type == BF_F64) return value ? (((double*)data)[place] = *value) : ((double*)data)[place];
  if (type == BF_F32) return value ? (((float*)data)[place] = (float)*value) : ((float*)data)[place];
  CHECK(type == BF_BF16);
  union {
    float number;
    uint32_t bits;
  } single = {value ? (float)*value : 0};
  if (value) ((uint16_t*)data)[place] = (uint16_t)(single.bits >> 16);
  single.bits = (uint32_t)((uint16_t*)data)[place] << 16;
  return single.number;
}

/// The largest difference from `wanted`, relative to its largest value, after storing it if `stores`.
static double visit(storage memory, values wanted, int stores) {
  const bf_brick* brick = &memory.brick;
  const bf_type real = memory.type % BF_C64;
  const int step = memory.type != real && !memory.imaginary ? 2 : 1;
  double error = 0, largest = 1;
  bf_index size;
  OK(bf_brick_size(brick, &size));
  for (bf_index number = 0; number < size; ++number) {
    bf_index index[3], place = *brick->offset;
    index_of(number, brick->lower, brick->upper, index);
    for (int a = 0; a < 3; ++a) place += (index[a] - brick->lower[a]) * brick->strides[a];
    const double complex value = value_at(wanted, index);
    const double parts[2] = {creal(value), cimag(value)};
    double complex found = number_at(real, memory.data, step * place, stores ? parts : NULL);
    if (memory.type != real)
      found += I * number_at(real, step == 2 ? memory.data : memory.imaginary, step * place + step - 1,
                             stores ? parts + 1 : NULL);
    if (isnan(cabs(found))) return INFINITY;
    error = fmax(error, cabs(found - value));
    largest = fmax(largest, cabs(value));
  }
  return error / largest;
}

void fill(storage memory, values with) { CHECK(visit(memory, with, 1) == 0); }

int holds(storage memory, values expected) {
  const bf_type real = memory.type % BF_C64;
  return visit(memory, expected, 0) < (real == BF_F64 ? 1e-13 : real == BF_F32 ? 2e-6 : 1.0 / 256);
}
