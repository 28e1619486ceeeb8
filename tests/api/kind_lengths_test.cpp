// Each real kind along one axis in one process: every short length, and a sample of long ones.
#include <gtest/gtest.h>

#include "api/harness/kind_names.hpp"
#include "api/harness/lengths.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

class KindLengths : public testing::TestWithParam<Kind> {
 protected:
  /// The reference of a long line is slow, so the ten kinds share out the octaves from 2^10 to 2^20.
  static int own_octave() { return 10 + 7 * static_cast<int>(GetParam()) % 10; }

  static void check_octave(int octave, Device device, const std::vector<Type>& types) {
    for_each_seed(1, [&](Seed seed) {
      Random random(seed + octave);
      const Index length = draw_length(random, octave);
      const Index batch = octave < 9 ? 19 : 2;
      return expect_right(Lines{length, GetParam(), random.pick(types), device, batch}, seed);
    });
  }
};

TEST_P(KindLengths, EachTo130) {
  for (Index length = is_defined(GetParam(), 1) ? 1 : 2; length <= 130; ++length) {
    if (!expect_right(Lines{length, GetParam(), f64, host, 19, true}, length)) return;
    if (!expect_right(Lines{length, GetParam(), c128, host, 5}, length)) return;
  }
}

TEST_P(KindLengths, ASampleTo32768) {
  for (int octave = 7; octave < 15; ++octave) check_octave(octave, host, {f64, f64, c128});
}

TEST_P(KindLengths, ALongSmoothOne) {
  const Index shift = GetParam() == Kind::dct1 ? 1 : GetParam() == Kind::dst1 ? -1 : 0;
  expect_right(Lines{65536 + shift, GetParam(), f64, host, 2}, 1);
}

TEST_P(KindLengths, OneOfASampleTo1048576) { check_octave(own_octave(), host, {own_octave() < 19 ? f64 : f32}); }

TEST_P(KindLengths, ShortOnesOnGpu) {
  SKIP_WITHOUT_GPU();
  expect_right(Lines{is_defined(GetParam(), 1) ? 1 : 2, GetParam(), f32, gpu(), 0}, 1);
  check_octave(6, gpu(), {f64});
}

TEST_P(KindLengths, OneOfASampleTo1048576OnGpu) {
  SKIP_WITHOUT_GPU();
  check_octave(own_octave(), gpu(), {own_octave() % 2 == 0 ? f64 : f32});
}

INSTANTIATE_TEST_SUITE_P(, KindLengths, testing::ValuesIn(real_kinds()), testing::PrintToStringParamName());

}  // namespace
}  // namespace brickfield::test
