// Drawn shapes, axes, kinds, types, tilings, strides and scales against the reference, on each SIMD target and on the
// GPU.
#include <gtest/gtest.h>

#include "api/harness/on_target.hpp"
#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

class Property : public OnTarget {
 protected:
  /// Each new GPU plan compiles its kernels, and ranks that share cores take turns.
  static int cases() {
    if (uses_gpu()) return world().size() == 1 ? 25 : 10;
    return world().size() == 1 ? 200 : 20;
  }

  static Conditions draw_conditions(Random& random) {
    return {.seed = random.bits(), .threads = random.pick<int>({0, 0, 1, 3}), .misaligned = random.one_in(2)};
  }

  static bool check_drawn(Random& random, const Indices& shape, const std::vector<Type>& types, bool in_place) {
    const CaseOptions options{
        .type = random.pick(types), .in_place = in_place, .ranks = world().size(), .devices = brick_devices()};
    const Conditions conditions = draw_conditions(random);
    return expect_right(draw_case(random, shape, options), conditions);
  }

  static void check_cases(const std::vector<Type>& types, bool in_place) {
    for_each_seed(cases(), [&](Seed seed) {
      Random random(seed);
      const Index max_size = random.one_in(16) ? 40'000 : 3000;
      return check_drawn(random, draw_shape(random, max_size), types, in_place);
    });
  }

  /// Cases with kinds or without, planar sides, either placement and any workspace, which `adjust` may change further.
  static void check_varied_cases(const std::vector<Type>& types, const std::function<void(Random&, FftCase&)>& adjust) {
    for_each_seed(uses_gpu() ? cases() / 4 : cases() / 3, [&](Seed seed) {
      Random random(seed);
      const Indices shape = draw_shape(random, random.one_in(16) ? 20'000 : 1500);
      FftCase fft = draw_case(random, shape,
                              {.type = random.pick(types),
                               .in_place = random.one_in(2),
                               .ranks = world().size(),
                               .devices = brick_devices(),
                               .kinds = !random.one_in(4),
                               .planar = true});
      adjust(random, fft);
      Conditions conditions = draw_conditions(random);
      conditions.workspace = random.pick<WorkspaceUse>({WorkspaceUse::own, WorkspaceUse::lent, WorkspaceUse::external});
      return expect_right(fft, conditions);
    });
  }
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

TEST_P(Property, KindsAndPlanesOfComplexData) {
  check_varied_cases({c64, c128}, [](Random&, FftCase&) {});
}

TEST_P(Property, KindsAndPlanesOfRealData) {
  check_varied_cases({f32, f64}, [](Random&, FftCase&) {});
}

TEST_P(Property, HalfPrecision) {
  check_varied_cases({f16, bf16, c32, bc32, f32, c64}, [](Random& random, FftCase& fft) {
    const Type part = random.pick<Type>({f16, bf16, f32});
    if (!random.one_in(3)) fft.output_type = is_complex(spectrum_type(fft.kinds, fft.type)) ? complex_of(part) : part;
  });
}

TEST_P(Property, SeveralArrays) {
  check_varied_cases({f32, f64, c64, c128, f16, bc32},
                     [](Random& random, FftCase& fft) { fft.arrays = static_cast<int>(random.between(2, 4)); });
}

INSTANTIATE_TEST_SUITE_P(Cpu, Property, testing::ValuesIn(simd_targets()), OnTarget::name);
INSTANTIATE_TEST_SUITE_P(Gpu, Property, testing::ValuesIn(std::vector<std::string>{"Gpu", "MixedWithGpu"}),
                         OnTarget::name);

}  // namespace
}  // namespace brickfield::test
