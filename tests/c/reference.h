// Transforms of one 3-D sample by their defining sums.
#ifndef BRICKFIELD_TESTS_REFERENCE_H
#define BRICKFIELD_TESTS_REFERENCE_H

#include <complex.h>

#include "check.h"

extern const bf_index shape[3];

/// The sample, transformed along each axis as `kinds` says, times `scale`. `BF_NONE` on all is the sample itself.
typedef struct values {
  bf_kind kinds[3];
  int is_real;
  double scale;
} values;

double complex value_at(values of, const bf_index index[3]);

/// One brick's memory. Without `imaginary`, complex elements are interleaved.
typedef struct storage {
  bf_brick brick;
  bf_type type;
  void* data;
  void* imaginary;
} storage;

/// Every byte starts as `untouched`. A brick that this rank lacks is empty, and has no memory.
storage allocate(const bf_field* field, int brick, bf_type type);
void release(storage memory);
enum { untouched = 0x55 };

void fill(storage memory, values with);

/// Whether each element is right to the precision of its type.
int holds(storage memory, values expected);

#endif
