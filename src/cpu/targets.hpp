#pragma once

// The instruction sets that Highway compiles for. Include this before any header of Highway's.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_BASELINE_TARGETS))

#include <hwy/targets.h>

/// The copy of a function that was compiled for a `Simd`.
#define BF_FOR_SIMD(simd, function)                         \
  (std::array<decltype(&HWY_STATIC_DISPATCH(function)), 3>{ \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), \
      &HWY_STATIC_DISPATCH(function)}[static_cast<std::size_t>(simd)])
