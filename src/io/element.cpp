#include "io/element.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "brickfield/error.hpp"

namespace brickfield::io {
namespace {

struct Boolean {
  std::uint8_t bits;
};

/// IEEE binary16.
struct Half {
  std::uint16_t bits;
};

template <class Number>
Number value_of(Number number) {
  return number;
}

int value_of(Boolean boolean) { return boolean.bits != 0 ? 1 : 0; }

float value_of(Half half) {
  const std::uint32_t exponent = (half.bits >> 10U) & 0x1fU;
  const std::uint32_t fraction = half.bits & 0x3ffU;
  const std::uint32_t wide_exponent = exponent == 0x1f ? 0xff : exponent + (127 - 15);
  const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                                        : std::bit_cast<float>((wide_exponent << 23U) | (fraction << 13U));
  return (half.bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

/// Calls `visit` with a value of the C++ type that has the scalar's bits.
template <class Visit>
auto with_stored_type(Scalar scalar, const Visit& visit) {
  // clang-format off
  switch (scalar) {
    case Scalar::boolean: return visit(Boolean{});
    case Scalar::i8: return visit(std::int8_t{});
    case Scalar::i16: return visit(std::int16_t{});
    case Scalar::i32: return visit(std::int32_t{});
    case Scalar::i64: return visit(std::int64_t{});
    case Scalar::u8: return visit(std::uint8_t{});
    case Scalar::u16: return visit(std::uint16_t{});
    case Scalar::u32: return visit(std::uint32_t{});
    case Scalar::u64: return visit(std::uint64_t{});
    case Scalar::f16: return visit(Half{});
    case Scalar::f32: return visit(float{});
    case Scalar::f64: break;
  }
  // clang-format on
  return visit(double{});
}

template <class Stored>
Stored load(const std::byte* from, std::endian byte_order) {
  std::array<std::byte, sizeof(Stored)> bytes{};
  std::memcpy(bytes.data(), from, bytes.size());
  if (byte_order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<Stored>(bytes);
}

template <class Real>
void decode_to(const Element& element, const std::byte* from, Index count, bool to_complex, Real* to) {
  const Index scalars = element.complex ? 2 * count : count;
  const bool add_imaginary = to_complex && !element.complex;
  with_stored_type(element.scalar, [&]<class Stored>(Stored) {
    for (Index i = 0; i < scalars; ++i, from += sizeof(Stored)) {
      *to++ = static_cast<Real>(value_of(load<Stored>(from, element.byte_order)));
      if (add_imaginary) *to++ = 0;
    }
  });
}

}  // namespace

Index Element::bytes() const {
  return with_stored_type(scalar, [](auto stored) { return Index{sizeof stored}; }) * (complex ? 2 : 1);
}

Type Element::working_type() const {
  const Type real = scalar == Scalar::f16 || scalar == Scalar::f32 ? f32 : f64;
  return complex ? complex_of(real) : real;
}

void Element::decode(const std::byte* from, Index count, Type type, void* to) const {
  if (complex && !is_complex(type)) throw Error("decode: complex elements do not fit a real type.");
  if (real_of(type) == f32) {
    decode_to(*this, from, count, is_complex(type), static_cast<float*>(to));
  } else {
    decode_to(*this, from, count, is_complex(type), static_cast<double*>(to));
  }
}

}  // namespace brickfield::io
