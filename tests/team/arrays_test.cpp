// Transforms between Arrays. Each verdict covers the result, the ghosts and padding, and a source that has to survive.
#include "api/harness/note.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"
#include "team/harness/back_end.hpp"
#include "team/harness/on_arrays.hpp"

namespace brickfield::test {
namespace {

bool can_go_direct() { return world().size() > 1 && should_all_be_direct(world().size()); }

bool check_both_ways(const Fft& fft, const CheckedPlan& judge, const Plan& plan) {
  return check_on_arrays(fft, plan, judge, Direction::forward) &&
         check_on_arrays(fft, plan, judge, Direction::backward);
}

class DrawnArrays : public testing::Test {
 protected:
  /// Gives both sides as many buffers as each other on each rank.
  static void match_buffers(Random& random, FftCase& fft, const CaseOptions& options) {
    while (!fft.output) draw_layouts(random, fft, options);
    fft.output->planar = fft.input.planar = fft.input.planar && is_complex(fft.type);
    for (int rank = 0; rank < options.ranks; ++rank) {
      const std::size_t count = std::max(fft.input.bricks[rank].size(), fft.output->bricks[rank].size());
      for (Tiling* side : {&fft.input, &*fft.output}) side->bricks[rank].resize(count, {side->origin, side->origin});
    }
  }

  static void check_cases(
      const std::vector<Type>& types, bool in_place,
      const std::function<void(Random&, FftCase&)>& adjust = [](Random&, FftCase&) {}) {
    int cases = 0;
    int direct = 0;
    for_each_seed(can_go_direct() ? 40 : 8, [&](Seed seed) {
      Random random(seed);
      const CaseOptions options{.type = random.pick(types),
                                .in_place = in_place,
                                .ranks = world().size(),
                                .kinds = random.one_in(2),
                                .planar = true};
      FftCase drawn = draw_case(random, draw_shape(random, random.one_in(16) ? 6000 : 1000), options);
      if (in_place) match_buffers(random, drawn, options);
      adjust(random, drawn);
      const Conditions conditions{.seed = random.bits(), .threads = random.pick<int>({1, 1, 3})};
      const bool arrays_only = random.one_in(2);
      const Note note(summary(drawn, conditions) + (arrays_only ? ", arrays only" : ""));

      const Fft fft = fft_of(drawn);
      const CheckedPlan judge(fft, conditions);
      const Plan plan = arrays_only ? fft.commit({.threads = conditions.threads, .arrays_only = true}) : judge.plan();
      ++cases;
      direct += goes_direct(plan) ? 1 : 0;
      return check_both_ways(fft, judge, plan);
    });
    EXPECT_TRUE(can_go_direct() ? direct >= cases / 8 : direct == 0) << direct << " of " << cases << " went direct.";
  }
};

TEST_F(DrawnArrays, ComplexOutOfPlace) { check_cases({c64, c128}, false); }
TEST_F(DrawnArrays, ComplexInPlace) { check_cases({c64, c128}, true); }
TEST_F(DrawnArrays, RealOutOfPlace) { check_cases({f32, f64}, false); }
TEST_F(DrawnArrays, RealInPlace) { check_cases({f32, f64}, true); }

TEST_F(DrawnArrays, HalfPrecision) {
  for (const bool in_place : {false, true}) {
    check_cases({f16, bf16, c32, bc32, f32, c64}, in_place, [](Random& random, FftCase& fft) {
      const Type part = random.pick<Type>({f16, bf16, f32});
      if (!random.one_in(3)) fft.output_type = is_complex(spectrum_type(fft.kinds, fft.type)) ? complex_of(part) : part;
    });
  }
}

TEST_F(DrawnArrays, SeveralArrays) {
  for (const bool in_place : {false, true}) {
    check_cases({f32, f64, c64, c128, bc32}, in_place,
                [](Random& random, FftCase& fft) { fft.arrays = static_cast<int>(random.between(2, 3)); });
  }
}

/// Its tests share few plans, since a GPU compiles kernels for each.
class BetweenArrays : public OnDevice {
 protected:
  static Field haloed_slabs(const Indices& shape, int axis, bool planar = false) {
    return Field::slabs(shape, world(), axis,
                        {.device = GetParam(), .ghosts = Indices(shape.size(), 1), .planar = planar});
  }

  static Fft complex_slabs() {
    return {.input = haloed_slabs({24, 24}, 0), .output = haloed_slabs({24, 24}, 1), .type = c64};
  }

  static void expect_right_and_direct(const Fft& fft) {
    const CheckedPlan judge(fft);
    const Plan plan = fft.commit({.arrays_only = true});
    EXPECT_EQ(goes_direct(plan), can_go_direct()) << plan.describe().text;
    check_both_ways(fft, judge, plan);
  }
};

TEST_P(BetweenArrays, ComplexSlabsWithGhosts) { expect_right_and_direct(complex_slabs()); }

TEST_P(BetweenArrays, RealSlabsInPlace) {
  expect_right_and_direct({.input = slabs({12, 22}), .output = slabs({12, 12}, 1), .type = f64, .in_place = true});
}

TEST_P(BetweenArrays, TwoPlanarArraysOfSixteenBits) {
  expect_right_and_direct(
      {.input = haloed_slabs({8, 8}, 0, true), .output = haloed_slabs({8, 8}, 1, true), .type = c32, .arrays = 2});
}

TEST_P(BetweenArrays, OnePlanTakesArraysAndPointersInAnyOrder) {
  const Fft fft = complex_slabs();
  const CheckedPlan judge(fft);
  EXPECT_EQ(goes_direct(judge.plan()), can_go_direct());
  for_each_seed(GetParam().is_gpu() ? 12 : 40, [&](Seed seed) {
    Random random(seed);
    const Direction direction = both_directions.at(random.below(2));
    const int way = random.below(4);
    if (way == 0) return judge.check(direction, judge.sample(direction));
    // All ranks pass arrays, or all but one, or each as it likes.
    Passing passing = Passing::arrays;
    if (way == 2 && random.below(world().size()) == world().rank()) passing = Passing::pointers;
    if (way == 3) passing = static_cast<Passing>(Random(random.bits() + world().rank()).below(4));
    return check_on_arrays(fft, judge.plan(), judge, direction, passing);
  });
}

TEST_P(BetweenArrays, RunsFollowEachOtherWithNoBarrierThoughRanksPassDifferentArrays) {
  const Fft fft = complex_slabs();
  const CheckedPlan judge(fft);
  const Plan& plan = judge.plan();
  const Sample sample = judge.sample(Direction::forward);
  std::array<Array, 2> signals{Array(fft.input, c64), Array(fft.input, c64)};
  std::array<Array, 2> spectra{Array(plan.output(), c64), Array(plan.output(), c64)};
  const std::vector<char> zeros(signals[0].bytes());

  std::vector<Trial> trials(GetParam().is_gpu() ? 12 : 60, judge.prepare(Direction::forward, sample.source));
  Random random(world().rank());
  for (std::size_t run = 0; run < trials.size(); ++run) {
    Array& signal = signals.at(run % 3 == 2 ? random.below(2) : run % 2);
    Array& spectrum = spectra.at(run % 3 == 2 ? random.below(2) : run % 2);
    signal.write(0, trials[run].sources()[0]);
    spectrum.write(0, trials[run].targets()[0]);
    plan.forward(signal, spectrum);
    spectrum.read(0, trials[run].targets()[0]);
    signal.write(0, zeros.data());
  }
  for (const Trial& trial : trials) {
    if (!judge.judge(Direction::forward, trial, sample.expected)) return;
  }
}

TEST_P(BetweenArrays, ArraysOnlyHoldsNoMemoryForTheExchangeOfComplexSlabs) {
  if (!can_go_direct()) GTEST_SKIP() << "needs several ranks on one node";
  const Fft fft{.input = slabs({256, 256, 256}), .type = c64};
  const auto workspace = [&](bool arrays_only) {
    Index bytes = 0;
    for (const Workspace& part : fft.describe({.threads = 1, .arrays_only = arrays_only}).workspace)
      bytes += part.bytes;
    return bytes;
  };
  const Index slab = fft.input.bricks()[0].size() * size_of(c64);
  EXPECT_LT(workspace(true), slab / 16);
  EXPECT_GT(workspace(false), slab / 16);
}

TEST_P(BetweenArrays, ArraysOnlyRefusesAnythingElseAndStillWorks) {
  const Fft fft = complex_slabs();
  const CheckedPlan judge(fft);
  const Plan plan = fft.commit({.arrays_only = true});
  Array signal(fft.input, c64);
  Array other(fft.input, c64);
  Array spectrum(plan.output(), c64);
  expect_refusal("Plan::forward", {"arrays_only"}, [&] { plan.forward(signal.data(), spectrum.data()); });
  expect_refusal("Plan::forward", {"arrays_only"}, [&] { plan.forward(signal, spectrum.data()); });
  expect_refusal("Plan::backward", {"arrays_only"}, [&] { plan.backward(spectrum.data(), signal); });
  for (int again = 0; can_go_direct() && again < 20; ++again) {
    expect_local_refusal("Plan::forward", {"different arrays"},
                         [&] { plan.forward(on_last_rank() ? other : signal, spectrum); });
    if (again % 3 == 2) plan.forward(signal, spectrum);
  }
  check_both_ways(fft, judge, plan);
}

TEST(ManyArrays, ADifferenceInTheFirstIsSeen) {
  if (!can_go_direct()) GTEST_SKIP() << "needs several ranks on one node";
  const Field field = Field::slabs({8, 8}, world());
  const Plan plan = Fft{.input = field, .output = field, .arrays = 40}.commit({.arrays_only = true});
  std::vector<Array> signals;
  std::vector<Array> spectra;
  for (int i = 0; i < 40; ++i) {
    signals.emplace_back(field, c128);
    spectra.emplace_back(field, c128);
  }
  Array other(field, c128);
  if (on_last_rank()) std::swap(signals[0], other);
  expect_refusal("Plan::forward", {"different arrays"}, [&] { plan.forward(signals, spectra); });
}

TEST_P(BetweenArrays, RanksHaveToAgreeOnArraysOnly) {
  SKIP_ON_ONE_RANK();
  expect_refusal("Fft", {"arrays_only", last_rank_name()},
                 [] { complex_slabs().commit({.arrays_only = on_last_rank()}); });
}

INSTANTIATE_ON_CPU_AND_GPU(BetweenArrays);

TEST(ReplicatedArrays, AreReadFromTheFirstRankAndWrittenOnAll) {
  const Indices shape{12, 10, 6};
  const Field everywhere(shape, {Brick{.lower = {0, 0, 0}, .upper = shape}}, world(), {.replicas = true});
  const Fft fft{.input = Field::slabs(shape, world()), .output = everywhere};
  const CheckedPlan judge(fft);
  const Plan plan = fft.commit({.arrays_only = true});
  EXPECT_EQ(goes_direct(plan), can_go_direct()) << plan.describe().text;
  check_both_ways(fft, judge, plan);
}

}  // namespace
}  // namespace brickfield::test
