// What a kernel's source takes from CUDA, for the host's compiler. A block's threads are coroutines.
#pragma once

#include <ucontext.h>

// NOLINTBEGIN: the names are CUDA's.
#define __device__
#define __global__
#define __shared__
#define __launch_bounds__(...)
#define shared_tile (*shared_memory)
#define fmaf __builtin_fmaf
#define fma __builtin_fma
#define __longlong_as_double(x) __builtin_bit_cast(double, x)
#define __uint_as_float(x) __builtin_bit_cast(float, x)
#define __float_as_uint(x) __builtin_bit_cast(unsigned, x)

struct float2 {
  float x, y;
};
struct double2 {
  double x, y;
};

static struct { unsigned x; } threadIdx, blockIdx;

static ucontext_t scheduler;
static ucontext_t contexts[1024];

static void __syncthreads() { swapcontext(&contexts[threadIdx.x], &scheduler); }
// NOLINTEND
