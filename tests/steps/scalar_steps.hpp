#pragma once

#include <cmath>

#define BF_INLINE inline
#define BF_LAMBDA

// The shared steps, compiled for `float` and `double`.
namespace brickfield::test::scalar {

template <class V, class T>
V splat(T x) {
  return static_cast<V>(x);
}

template <class V>
V mul_add(V a, V b, V c) {
  return std::fma(a, b, c);
}

template <class V>
V neg_mul_add(V a, V b, V c) {
  return std::fma(-a, b, c);
}

template <class V>
V negate(V a) {
  return -a;
}

// clang-format off
#include "steps/complex.hpp"
#include "steps/roots.hpp"
#include "steps/butterfly.hpp"
#include "steps/real.hpp"
// clang-format on

}  // namespace brickfield::test::scalar
