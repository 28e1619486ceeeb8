// The library as a guest in one process that has threads of its own, or forks.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "api/harness/note.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

void on_eight_threads(const std::function<void(int)>& work) {
  std::vector<std::jthread> threads(8);
  for (int thread = 0; thread < 8; ++thread) threads[thread] = std::jthread(work, thread);
}

void plan_run_and_destroy_on_eight_threads(Device device, int rounds) {
  on_eight_threads([&](int thread) {
    for (Index round = 0; round < rounds; ++round) {
      const Field field = Field::whole({12 + round, 17 + thread % 2, 20}, Team::self(), {.device = device});
      const Conditions conditions{.seed = static_cast<Seed>(thread), .threads = thread % 3};
      expect_right({.input = field, .type = thread < 4 ? f64 : c64}, conditions);
    }
  });
}

/// Each thread has its own data, so a run that strays into another's workspace shows.
void share_one_plan_among_eight_threads(Device device) {
  const Indices shape{24, 34, 20};
  const CheckedPlan original({.input = Field::whole(shape, Team::self(), {.device = device}), .type = f64});
  on_eight_threads([&](int thread) {
    const std::vector<CheckedPlan> copy(1, original);
    const CheckedPlan& plan = thread < 4 ? original : copy.front();
    const Direction direction = both_directions[thread % 2];
    Random random(thread);
    const Sample sample = draw_sample(random, shape, {0, 1, 2}, f64, direction);
    Trial trial = plan.prepare(direction, sample.source);
    for (int run = 0; run < 20; ++run) {
      plan.run(direction, trial);
      if (!plan.judge(direction, trial, sample.expected)) return;
    }
  });
}

TEST(Threads, EachPlanRunAndDestroy) { plan_run_and_destroy_on_eight_threads(host, 10); }

TEST(Threads, EachPlanRunAndDestroyOnGpu) {
  SKIP_WITHOUT_GPU();
  plan_run_and_destroy_on_eight_threads(gpu(), 2);
}

TEST(Threads, TakeTurnsWithOnePlan) { share_one_plan_among_eight_threads(host); }

TEST(Threads, TakeTurnsWithOnePlanOnGpu) {
  SKIP_WITHOUT_GPU();
  share_one_plan_among_eight_threads(gpu());
}

TEST(Threads, OneAndFourGiveTheSameBits) {
  for (const Indices& shape : std::vector<Indices>{{48, 64, 60}, {37, 101, 34}, {3, 512, 96}, {1 << 17}, {65537}}) {
    for (const Type type : {f32, c128}) {
      const Note note(std::string(name_of(type)) + " " + text(shape));
      const Fft fft{.input = Field::whole(shape), .type = type};
      const CheckedPlan serial(fft, {.threads = 1});
      const CheckedPlan parallel({.input = fft.input, .output = serial.plan().output(), .type = type}, {.threads = 4});
      for (const Direction direction : both_directions) {
        const Sample sample = serial.sample(direction);
        Trial on_one = serial.prepare(direction, sample.source);
        Trial on_four = on_one;
        serial.run(direction, on_one);
        parallel.run(direction, on_four);
        parallel.judge(direction, on_four, sample.expected);
        EXPECT_TRUE(on_four.same_result(on_one));
      }
    }
  }
}

TEST(Threads, AChildForkedAfterATransformRunsOldAndNewPlans) {
  const Fft fft{.input = Field::whole({64, 64, 32}), .type = c128};
  const CheckedPlan plan(fft, {.threads = 4});
  plan.check();

  std::fflush(nullptr);
  const pid_t child = fork();
  ASSERT_NE(child, -1);
  if (child == 0) {
    alarm(60);
    const bool right = plan.check() && CheckedPlan(fft, {.threads = 4}).check();
    std::fflush(nullptr);
    _exit(right ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  plan.check();
}

}  // namespace
}  // namespace brickfield::test
