#pragma once

#include <cstdint>

namespace npb {

/// The benchmark's random numbers: `s(m) / 2^46`, where `s(m) = 5^13 s(m - 1) mod 2^46` and `s(0) = 314159265`.
class Generator {
 public:
  /// Starts after the first `skipped` numbers, so that each process fills its part alone.
  explicit Generator(std::uint64_t skipped) {
    for (std::uint64_t power = multiplier; skipped != 0; skipped /= 2, power *= power) {
      if (skipped % 2 != 0) state_ *= power;
    }
  }

  double next() {
    state_ *= multiplier;
    return static_cast<double>(state_ % modulus) / modulus;
  }

 private:
  static constexpr std::uint64_t multiplier = 1'220'703'125;
  static constexpr std::uint64_t modulus = std::uint64_t{1} << 46U;  // Divides 2^64, so products may wrap around.
  std::uint64_t state_ = 314'159'265;
};

}  // namespace npb
