// The start of every GPU kernel: the shared steps, compiled for scalars, and the types that specialise a kernel.

#define BF_INLINE __device__ inline __attribute__((always_inline))
#define BF_LAMBDA __attribute__((always_inline))

using Long = long long;

template <class V, class T>
BF_INLINE V splat(T x) {
  return static_cast<V>(x);
}

BF_INLINE float mul_add(float a, float b, float c) { return fmaf(a, b, c); }
BF_INLINE double mul_add(double a, double b, double c) { return fma(a, b, c); }

template <class V>
BF_INLINE V neg_mul_add(V a, V b, V c) {
  return mul_add(-a, b, c);
}

template <class V>
BF_INLINE V negate(V a) {
  return -a;
}

// clang-format off
#include "steps/complex.hpp"
#include "steps/roots.hpp"
#include "steps/butterfly.hpp"
#include "steps/real.hpp"
#include "gpu/kernel/shape.hpp"
// clang-format on
