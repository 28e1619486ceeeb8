#include "support/kinds.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "support/sample.hpp"

namespace brickfield::test {
namespace {

/// A hundredth of the rounding of a double, so that the reference's own error never decides a test.
constexpr double negligible = std::numeric_limits<double>::epsilon() / 100;

TEST(Kinds, TheSumsGiveWhatScipyGives) {
  const std::map<Kind, Values> known{
      {Kind::dct1, {24, -16.142135624, -4, 12.142135624, 0}},
      {Kind::dct2, {28, -15.559931111, -5.2360679775, 16.669989317, 0.7639320225}},
      {Kind::dct3, {14.926575893, -23.894283191, -1, 11.241807349, 3.7258999498}},
      {Kind::dct4, {12.27065962, -23.027535509, 14.142135624, 7.6725009069, -0.54428916491}},
      {Kind::dst1, {22.392304845, -20.784609691, -0, 13.856406461, 1.6076951546}},
      {Kind::dst2, {20.180339887, -21.372271335, 2.1803398875, 7.9514789807, 4}},
      {Kind::dst3, {22.955933195, -12.118620158, -3, 14.298960046, -2.7755933078}},
      {Kind::dst4, {24.335995611, -5.2349086992, -14.142135624, 9.8299671101, 4.8710158218}},
      {Kind::halfcomplex, {14, -8.3991869381, 3.8991869381, -0.86529980372, 7.1064235906}},
      {Kind::hartley, {14, -15.505610529, 4.7644867418, 3.0338871344, -1.2927633475}},
  };
  for (const Kind kind : real_kinds()) {
    EXPECT_LE(
        relative_error(real_kind({1, -2, 4, 8, 3}, {5}, 0, kind, Direction::forward, Method::sum), known.at(kind)),
        1e-9)
        << name_of(kind);
  }
}

TEST(Kinds, TheFastMethodAgreesWithTheSumAndBackwardUndoesForward) {
  Indices lengths{127, 128, 129, 300};
  for (Index n = 1; n <= 70; ++n) lengths.push_back(n);
  for (const Kind kind : real_kinds()) {
    for (const Index n : lengths) {
      if (!is_defined(kind, n)) continue;
      SCOPED_TRACE(std::string(name_of(kind)) + " of length " + std::to_string(n));
      Random random(n);
      Values start = draw_values(random, n, c128);
      Values line = start;
      for (const Direction direction : {Direction::forward, Direction::backward}) {
        const Values fast = real_kind(line, {n}, 0, kind, direction, Method::fast);
        line = real_kind(line, {n}, 0, kind, direction, Method::sum);
        EXPECT_LE(relative_error(fast, line), negligible);
      }
      for (Complex& value : start) value *= logical_size(kind, n);
      EXPECT_LE(relative_error(line, start), negligible);
    }
  }
}

TEST(Kinds, TheLastDftIsHalved) {
  const std::vector<Kind> kinds{Kind::dft, Kind::dft, Kind::dct2};
  EXPECT_EQ(spectrum_shape({8, 6, 4}, {2, 0, 1}, kinds, f32), (Indices{5, 6, 4}));
  EXPECT_EQ(spectrum_type(kinds, f32), c64);
  EXPECT_EQ(transform_size({8, 6, 4}, {2, 0, 1}, kinds), 4 * 8 * 12);
  EXPECT_LE(relative_error(
                reference({1, 2, 0, -1, 3, 5, 4, 1}, {4, 2}, {0, 1}, {Kind::dft, Kind::dct1}, f64, Direction::forward),
                {15, 1, {-5, 6}, {1, 2}, 7, -7}),
            negligible);
}

TEST(Kinds, WithoutADftTheOutputStaysReal) {
  const std::vector<Kind> kinds{Kind::dst1, Kind::whole};
  EXPECT_EQ(spectrum_shape({8, 6}, {0, 1}, kinds, f16), (Indices{8, 6}));
  EXPECT_EQ(spectrum_type(kinds, f16), f16);
  EXPECT_EQ(transform_size({8, 6}, {0, 1}, kinds), 18);
}

}  // namespace
}  // namespace brickfield::test
