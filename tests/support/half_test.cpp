#include "support/half.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace brickfield::test {
namespace {

TEST(Half, HasTheLandmarksOfIeee754) {
  EXPECT_EQ(from_half(0x3c00, f16), 1);
  EXPECT_EQ(from_half(0xc100, f16), -2.5);
  EXPECT_EQ(from_half(0x7bff, f16), 65504);
  EXPECT_EQ(from_half(0x0400, f16), 0x1p-14);
  EXPECT_EQ(from_half(0x0001, f16), 0x1p-24);
  EXPECT_EQ(from_half(0xfc00, f16), -INFINITY);
  EXPECT_EQ(to_half(65519, f16), 0x7bff);
  EXPECT_EQ(to_half(65520, f16), 0x7c00);
  EXPECT_EQ(to_half(-1e300, bf16), 0xff80);
  EXPECT_EQ(to_half(-0.0, f16), 0x8000);
  for (const Type type : {f16, bf16}) EXPECT_TRUE(std::isnan(from_half(to_half(NAN, type), type)));
}

TEST(Half, Bfloat16IsTheTopOfAFloat) {
  for (std::uint16_t bits = 0; bits <= 0x7f80; ++bits) {
    ASSERT_EQ(from_half(bits, bf16), std::bit_cast<float>(std::uint32_t{bits} << 16U));
  }
}

TEST(Half, RoundsToTheNearestAndTiesToEven) {
  for (const Type type : {f16, bf16}) {
    for (std::uint16_t above = 1; std::isfinite(from_half(above, type)); ++above) {
      const auto below = static_cast<std::uint16_t>(above - 1);
      const long double middle = (from_half(below, type) + from_half(above, type)) / 2;
      ASSERT_EQ(to_half(from_half(below, type), type), below);
      ASSERT_EQ(to_half(std::nextafter(middle, 0.0L), type), below);
      ASSERT_EQ(to_half(middle, type), below % 2 == 0 ? below : above);
      ASSERT_EQ(to_half(std::nextafter(middle, 2 * middle), type), above);
    }
  }
}

}  // namespace
}  // namespace brickfield::test
