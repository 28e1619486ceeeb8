#include "support/half.hpp"

#include <algorithm>
#include <cmath>

namespace brickfield::test {
namespace {

constexpr int sign_bit = 0x8000;

struct Format {
  int fraction_bits;
  int lowest_exponent;  // Of a normal number.
  int infinity;
};

Format format_of(Type type) { return real_of(type) == f16 ? Format{10, -14, 0x7c00} : Format{7, -126, 0x7f80}; }

int magnitude_bits(long double magnitude, const Format& format) {
  if (std::isnan(magnitude)) return sign_bit - 1;
  if (std::isinf(magnitude)) return format.infinity;
  const int exponent = std::max(std::ilogb(magnitude), format.lowest_exponent);
  const auto steps = static_cast<int>(std::rint(std::ldexp(magnitude, format.fraction_bits - exponent)));
  return std::min(((exponent - format.lowest_exponent) << format.fraction_bits) + steps, format.infinity);
}

long double magnitude_of(int bits, const Format& format) {
  if (bits >= format.infinity) return bits == format.infinity ? INFINITY : NAN;
  const int doublings = std::max((bits >> format.fraction_bits) - 1, 0);
  const int steps = bits - (doublings << format.fraction_bits);
  return std::ldexp(static_cast<long double>(steps), format.lowest_exponent + doublings - format.fraction_bits);
}

}  // namespace

double unit_roundoff(Type type) { return std::ldexp(0.5, -format_of(type).fraction_bits); }

std::uint16_t to_half(long double value, Type type) {
  return static_cast<std::uint16_t>(magnitude_bits(std::abs(value), format_of(type)) +
                                    (std::signbit(value) ? sign_bit : 0));
}

long double from_half(std::uint16_t bits, Type type) {
  const long double magnitude = magnitude_of(bits % sign_bit, format_of(type));
  return bits >= sign_bit ? -magnitude : magnitude;
}

}  // namespace brickfield::test
