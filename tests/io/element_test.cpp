#include "io/element.hpp"

#include <cmath>
#include <limits>

#include "files.hpp"

namespace brickfield::io {
namespace {

const std::byte* start_of(const std::string& bytes) { return reinterpret_cast<const std::byte*>(bytes.data()); }

template <class Number>
void expect_extremes_decoded(Scalar scalar) {
  const std::vector<Number> numbers{std::numeric_limits<Number>::lowest(), 0, 100, std::numeric_limits<Number>::max()};
  for (const std::endian byte_order : {std::endian::little, std::endian::big}) {
    const Element element{scalar, false, byte_order};
    const std::string unaligned = std::string(1, ' ') + bytes_of(numbers, byte_order);
    std::vector<double> values(numbers.size());
    element.decode(start_of(unaligned) + 1, std::ssize(values), f64, values.data());
    EXPECT_EQ(values, std::vector<double>(numbers.begin(), numbers.end()));
    EXPECT_EQ(element.bytes(), sizeof(Number));
  }
}

TEST(Element, DecodesEveryNumberInBothByteOrders) {
  expect_extremes_decoded<std::int8_t>(Scalar::i8);
  expect_extremes_decoded<std::int16_t>(Scalar::i16);
  expect_extremes_decoded<std::int32_t>(Scalar::i32);
  expect_extremes_decoded<std::int64_t>(Scalar::i64);
  expect_extremes_decoded<std::uint8_t>(Scalar::u8);
  expect_extremes_decoded<std::uint16_t>(Scalar::u16);
  expect_extremes_decoded<std::uint32_t>(Scalar::u32);
  expect_extremes_decoded<std::uint64_t>(Scalar::u64);
  expect_extremes_decoded<float>(Scalar::f32);
  expect_extremes_decoded<double>(Scalar::f64);
}

TEST(Element, AnyNonZeroBooleanIsOne) {
  std::vector<double> values(3);
  Element{Scalar::boolean}.decode(start_of(bytes_of<std::uint8_t>({0, 1, 255})), 3, f64, values.data());
  EXPECT_EQ(values, (std::vector<double>{0, 1, 1}));
}

TEST(Element, DecodesHalvesFromSubnormalToInfinite) {
  const std::string bytes = bytes_of<std::uint16_t>({0x0001, 0x03ff, 0x0400, 0x3c00, 0xc100, 0x7bff, 0xfc00, 0x7e00});
  std::vector<float> values(8);
  Element{Scalar::f16, false, std::endian::little}.decode(start_of(bytes), 8, f32, values.data());
  EXPECT_TRUE(std::isnan(values.back()));
  values.pop_back();
  EXPECT_EQ(values, (std::vector<float>{0x1p-24F, 1023 * 0x1p-24F, 0x1p-14F, 1, -2.5F, 65504, -HUGE_VALF}));
}

TEST(Element, ComplexPartsAreSwappedSeparately) {
  std::vector<float> values(4);
  const std::string bytes = bytes_of<float>({1, 2, 3, 4}, std::endian::big);
  Element{Scalar::f32, true, std::endian::big}.decode(start_of(bytes), 2, c64, values.data());
  EXPECT_EQ(values, (std::vector<float>{1, 2, 3, 4}));
}

TEST(Element, RealBecomesComplexButNotTheReverse) {
  std::vector<double> values(4, 9);
  const std::string bytes = bytes_of<std::int8_t>({-1, 2});
  Element{Scalar::i8}.decode(start_of(bytes), 2, c128, values.data());
  EXPECT_EQ(values, (std::vector<double>{-1, 0, 2, 0}));
  EXPECT_THROW((Element{Scalar::i8, true}.decode(start_of(bytes), 1, f64, values.data())), Error);
}

TEST(Element, OnlyShortFloatsWorkInSinglePrecision) {
  EXPECT_EQ(Element{Scalar::f16}.working_type(), f32);
  EXPECT_EQ((Element{Scalar::f32, true}.working_type()), c64);
  EXPECT_EQ(Element{Scalar::i8}.working_type(), f64);
  EXPECT_EQ((Element{Scalar::i16, true}.working_type()), c128);
}

}  // namespace
}  // namespace brickfield::io
