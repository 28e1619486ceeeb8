#pragma once

// Random data and fingerprints as functions of the global index, so that neither depends on a layout or a device.
// Arrays count in scalars here: element `i` of a complex array is scalars `2 i` and `2 i + 1`.

#include <cstdint>

#include "brickfield/type.hpp"

#ifdef __CUDACC__
#define BENCH_ANY_DEVICE __host__ __device__
#else
#define BENCH_ANY_DEVICE
#endif

namespace bench {

using brickfield::Index;

/// The `index`th output of the SplitMix64 generator.
BENCH_ANY_DEVICE inline std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Uniform between -1 and 1.
BENCH_ANY_DEVICE inline double random_real(std::uint64_t seed, std::uint64_t index) {
  return static_cast<double>(static_cast<std::int64_t>(random_bits(seed, index))) * 0x1p-63;
}

/// The values of a transform's source.
struct Noise {
  std::uint64_t seed = 0;
  double amplitude = 1;

  /// The rest describes a half spectrum, if the source is one. Libraries differ on those that no real array has.
  int axes = 0;
  Index shape[brickfield::max_axes] = {};
  bool mirrored[brickfield::max_axes] = {};  ///< The axes of kind `dft`, but for the halved one.
  Index halved_stride = 0;
  Index halved_length = 0;  ///< Of the real array.

  BENCH_ANY_DEVICE double operator()(Index scalar) const {
    const double value = amplitude * random_real(seed, scalar);
    if (axes == 0) return value;
    const Index frequency = scalar / 2 / halved_stride % (halved_length / 2 + 1);
    if (frequency != 0 && 2 * frequency != halved_length) return value;
    const double partner = amplitude * random_real(seed, 2 * opposite(scalar / 2) + scalar % 2);
    return scalar % 2 == 0 ? value + partner : value - partner;
  }

  /// The element whose frequency is minus that of `element`.
  BENCH_ANY_DEVICE Index opposite(Index element) const {
    Index result = 0;
    Index stride = 1;
    for (int axis = axes - 1; axis >= 0; --axis) {
      const Index index = element / stride % shape[axis];
      result += (mirrored[axis] && index != 0 ? shape[axis] - index : index) * stride;
      stride *= shape[axis];
    }
    return result;
  }
};

/// An array's squared norm, and its projections on two random vectors with entries of variance 1.
///
/// The projections of two arrays differ by about the L2 norm of their difference, wherever that lies. So results can
/// be compared across layouts, and without a second copy.
struct Fingerprint {
  double energy = 0;
  double first = 0;
  double second = 0;

  BENCH_ANY_DEVICE void add(Index scalar, double value) {
    constexpr double scale = 1.7320508075688772 * 0x1p-31;
    const std::uint64_t bits = random_bits(0x5bd1e9955bd1e995, scalar);
    energy += value * value;
    first += value * (scale * static_cast<std::int32_t>(bits));
    second += value * (scale * static_cast<std::int32_t>(bits >> 32));
  }

  /// That of the array divided by `divisor`.
  Fingerprint operator/(double divisor) const {
    return {energy / divisor / divisor, first / divisor, second / divisor};
  }

  BENCH_ANY_DEVICE Fingerprint operator+(const Fingerprint& other) const {
    return {energy + other.energy, first + other.first, second + other.second};
  }
};

}  // namespace bench
