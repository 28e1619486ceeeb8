// Drawn shapes, axes, tilings, strides and scales against the reference, on each SIMD target and on the GPU.
#include <gtest/gtest.h>

#include "api/harness/simd_choice.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

/// The parameter is a SIMD target, "Gpu" for all bricks on the GPU, or "MixedWithGpu" for bricks anywhere.
class Property : public testing::TestWithParam<std::string> {
 protected:
  static bool uses_gpu() { return GetParam().ends_with("Gpu"); }

  void SetUp() override {
    if (uses_gpu()) {
      SKIP_WITHOUT_GPU();
    } else {
      choice_.emplace(GetParam());
    }
  }

  /// Each new GPU plan compiles its kernels, and ranks that share cores take turns.
  static int cases() {
    if (uses_gpu()) return world().size() == 1 ? 25 : 10;
    return world().size() == 1 ? 200 : 20;
  }

  static bool check_drawn(Random& random, const Indices& shape, const std::vector<Type>& types, bool in_place) {
    CaseOptions options{.type = random.pick(types), .in_place = in_place, .ranks = world().size()};
    if (GetParam() == "Gpu") options.devices = {gpu()};
    if (GetParam() == "MixedWithGpu") options.devices = {host, pinned, gpu()};
    const Conditions conditions{
        .seed = random.bits(), .threads = random.pick<int>({0, 0, 1, 3}), .misaligned = random.one_in(2)};
    return expect_right(draw_case(random, shape, options), conditions);
  }

  static void check_cases(const std::vector<Type>& types, bool in_place) {
    for_each_seed(cases(), [&](Seed seed) {
      Random random(seed);
      const Index max_size = random.one_in(16) ? 40'000 : 3000;
      return check_drawn(random, draw_shape(random, max_size), types, in_place);
    });
  }

 private:
  std::optional<SimdChoice> choice_;
};

TEST_P(Property, ComplexOutOfPlace) { check_cases({c64, c128}, false); }
TEST_P(Property, ComplexInPlace) { check_cases({c64, c128}, true); }
TEST_P(Property, RealOutOfPlace) { check_cases({f32, f64}, false); }
TEST_P(Property, RealInPlace) { check_cases({f32, f64}, true); }

TEST_P(Property, UpToFortyAxes) {
  for_each_seed(cases() / 5, [](Seed seed) {
    Random random(seed);
    Indices shape(random.one_in(3) ? max_axes : random.between(6, max_axes), 1);
    for (int drawn = 0; drawn < 8; ++drawn) {
      const int axis = random.below(shape.size());
      shape[axis] = random.between(2, 3);
    }
    return check_drawn(random, shape, {f32, f64, c64, c128}, random.one_in(2));
  });
}

std::string name(const testing::TestParamInfo<std::string>& info) { return info.param; }

INSTANTIATE_TEST_SUITE_P(Cpu, Property, testing::ValuesIn(simd_targets()), name);
INSTANTIATE_TEST_SUITE_P(Gpu, Property, testing::ValuesIn(std::vector<std::string>{"Gpu", "MixedWithGpu"}), name);

}  // namespace
}  // namespace brickfield::test
