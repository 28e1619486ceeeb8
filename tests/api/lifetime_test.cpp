// Destructors never communicate, so objects may die in any order, and at different times, on each rank.
#include <gtest/gtest.h>

#include <memory>

#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

Fft transform(Index rows) { return {.input = Field::slabs({rows, 12, 10}, world()), .type = f64}; }

TEST(Lifetime, PlansAndArraysDieInADifferentOrderOnEachRank) {
  std::vector<std::shared_ptr<void>> objects;
  for (Index rows = 8; rows < 12; ++rows) {
    auto plan = std::make_shared<CheckedPlan>(transform(rows));
    plan->check();
    objects.push_back(std::make_shared<Array>(plan->plan().output(), c128));
    objects.push_back(std::move(plan));
  }
  const CheckedPlan survivor(transform(7));

  Random random(world().rank());
  random.shuffle(objects);
  while (!objects.empty()) {
    objects.pop_back();
    survivor.check();
    expect_right(transform(std::ssize(objects) + 1));
  }
}

TEST(Lifetime, OneRankKeepsAPlanThatTheOthersDrop) {
  std::optional<CheckedPlan> plan(transform(9));
  plan->check();
  if (!on_last_rank()) plan.reset();
  expect_right(transform(10));
  plan.reset();
  expect_right(transform(11));
}

TEST(Lifetime, ACopyOfAPlanOutlivesTheOriginalAndItsFields) {
  auto original = std::make_unique<CheckedPlan>(transform(9));
  const CheckedPlan copy = *original;
  original.reset();
  expect_right(transform(10));
  copy.check();
}

// A rank that runs ahead must not overwrite what a slower one has yet to read.
TEST(Lifetime, RunsFollowOneAnotherWithNothingBetweenThem) {
  const std::vector<CheckedPlan> plans{CheckedPlan(transform(16)), CheckedPlan(transform(21))};
  struct Run {
    const CheckedPlan* plan;
    Direction direction;
    Values expected;
    Trial trial;
  };
  std::vector<Run> runs;
  Random random(1);
  for (int count = 0; count < 40; ++count) {
    const CheckedPlan& plan = plans[random.one_in(4) ? 1 : 0];
    const Direction direction = both_directions[random.below(2)];
    const Sample sample = draw_sample(random, plan.plan().input().shape(), {0, 1, 2}, f64, direction);
    runs.push_back({&plan, direction, sample.expected, plan.prepare(direction, sample.source)});
  }
  for (Run& run : runs) run.plan->run(run.direction, run.trial);
  for (const Run& run : runs) {
    if (!run.plan->judge(run.direction, run.trial, run.expected)) return;
  }
}

}  // namespace
}  // namespace brickfield::test
