#include "api/harness/transforms.hpp"

#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "api/harness/simd_choice.hpp"
#include "api/harness/world.hpp"
#include "support/addressing.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

Field field_of(const Tiling& tiling) {
  const std::vector<Brick>& given = tiling.bricks[world().rank()];
  Field field(tiling.shape, given, world(),
              {.origin = tiling.origin, .replicas = tiling.replicas, .planar = tiling.planar});
  EXPECT_EQ(field.bricks().size(), given.size());
  for (std::size_t k = 0; k < given.size(); ++k) {
    const Brick& brick = field.bricks().at(k);
    EXPECT_EQ(brick.buffer_size(), buffer_length(given[k])) << text(given[k]);
    if (buffer_length(given[k]) == 0) continue;
    EXPECT_EQ(text(brick), text(with_defaults(given[k])));
  }
  return field;
}

}  // namespace

Fft fft_of(const FftCase& fft) {
  return {.input = field_of(fft.input),
          .output = fft.output ? std::optional(field_of(*fft.output)) : std::nullopt,
          .type = fft.type,
          .axes = fft.axes,
          .kinds = fft.kinds,
          .in_place = fft.in_place,
          .forward_scale = fft.forward_scale,
          .backward_scale = fft.backward_scale,
          .output_type = fft.output_type,
          .arrays = fft.arrays};
}

std::string summary(const Fft& fft) {
  return std::string(name_of(fft.type)) + " " + text(fft.input.shape()) +
         (fft.output_type ? std::string(" to ") + name_of(*fft.output_type) : "") + ", axes " +
         (fft.axes ? text(*fft.axes) : "all") + (fft.kinds.empty() ? "" : ", kinds " + text(fft.kinds)) +
         (fft.in_place ? ", in place, " : ", out of place, ") + (fft.output ? "given" : "chosen") + " output";
}

std::string summary(const FftCase& fft, const Conditions& conditions) {
  constexpr std::array workspaces{"own", "lent", "external"};
  return text(fft) + "\nthreads " + std::to_string(conditions.threads) +
         (conditions.misaligned ? ", misaligned buffers, " : ", aligned buffers, ") +
         workspaces.at(static_cast<std::size_t>(conditions.workspace)) + " workspace";
}

bool expect_right_on(const std::vector<std::string>& targets, Fft fft, std::vector<Sample> samples) {
  std::vector<Type> types{fft.type};
  if (real_of(fft.type) == f64) types.push_back(is_complex(fft.type) ? c64 : f32);
  for (const Type type : types) {
    fft.type = type;
    for (const std::string& target : targets) {
      const Note note(summary(fft) + ", SIMD target " + target);
      const SimdChoice choice(target);
      const CheckedPlan plan(fft);
      for (std::size_t k = 0; k < both_directions.size(); ++k) {
        if (samples.size() == k) samples.push_back(plan.sample(both_directions[k]));
        if (!plan.check(both_directions[k], samples[k])) return false;
      }
    }
  }
  return true;
}

bool expect_right(const Fft& fft, const Conditions& conditions) {
  const Note note(summary(fft));
  return CheckedPlan(fft, conditions).check();
}

bool expect_right(const FftCase& fft, Conditions conditions) {
  const Note note(summary(fft, conditions));
  conditions.reproducible = fft.reproducible;
  return CheckedPlan(fft_of(fft), conditions).check();
}

bool expect_right_on_each_target(const Fft& fft) { return expect_right_on(simd_targets(), fft); }

bool expect_right_in_each_precision(const Fft& fft) { return expect_right_on({simd_targets().front()}, fft); }

void for_each_seed(int cases, const std::function<bool(Seed)>& check) {
  const std::string ranks = std::to_string(world().size());
  for (const Seed seed : seeds(testing::UnitTest::GetInstance()->current_test_info()->name() + ranks, cases)) {
    const Note note("To repeat, run this test on " + ranks + " rank(s) with " + how_to_repeat(seed));
    if (!check(seed)) return;
  }
}

}  // namespace brickfield::test
