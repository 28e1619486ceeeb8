// Workspace that the caller brings to a run.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "api/harness/lent_workspace.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/residence.hpp"
#include "api/harness/transforms.hpp"

namespace brickfield::test {
namespace {

using CallersWorkspace = OnDevice;

TEST_P(CallersWorkspace, ServesAtAnyAlignmentAndWithAnyContents) {
  for (const WorkspaceUse use : {WorkspaceUse::lent, WorkspaceUse::external}) {
    const Conditions conditions{.seed = static_cast<Seed>(use), .workspace = use};
    expect_right({.input = slabs({24, 34, 20}), .type = f64}, conditions);
    expect_right({.input = slabs({24, 35}), .output = slabs({24, 35}, 1), .in_place = true}, conditions);
    expect_right({.input = slabs({10007}), .type = f32}, conditions);
  }
}

INSTANTIATE_ON_CPU_AND_GPU(CallersWorkspace);

/// In one process, a real transform whose way back needs a copy of the spectrum.
class WorkAreas : public OnDevice {
 protected:
  static Fft fft() { return {.input = local({160, 64, 64}), .type = f64}; }

  static Index bytes_in(const std::vector<Workspace>& list) {
    const auto entry = std::ranges::find(list, GetParam(), &Workspace::device);
    return entry == list.end() ? 0 : entry->bytes;
  }
};

TEST_P(WorkAreas, AreDescribedBeforehandAsAPartOfTheWorkspace) {
  const Description described = fft().describe();
  EXPECT_GT(bytes_in(described.external_workspace), 0);
  EXPECT_LE(bytes_in(described.external_workspace), bytes_in(described.workspace));
  const Description committed = fft().commit({.external_workspace = true}).describe();
  EXPECT_EQ(bytes_in(committed.external_workspace), bytes_in(described.external_workspace));
  EXPECT_EQ(bytes_in(committed.workspace), bytes_in(described.workspace));
}

TEST_P(WorkAreas, AreUsedInPlaceOfThePlansOwn) {
  const Plan plan = fft().commit();
  LentWorkspace workspace(plan.describe(), 1);
  Residence residence;
  residence.move_in(workspace.buffers());
  const Array spectrum(plan.output(), c128);
  const Array signal(plan.input(), f64);
  plan.backward(spectrum, signal, nullptr, workspace.areas());
  residence.move_out();
  EXPECT_TRUE(workspace.was_written());
}

TEST_P(WorkAreas, AreRefusedIfMissingShortNullOrPartOfTheData) {
  const CheckedPlan checked(fft(), {.workspace = WorkspaceUse::external});
  const Plan& plan = checked.plan();
  const Array spectrum(plan.output(), c128);
  const Array signal(plan.input(), f64);
  const Index bytes = bytes_in(plan.describe().external_workspace);
  const Array memory(local({bytes}), f16);
  const std::string device = to_string(GetParam());
  const auto expect_refused = [&](const std::vector<WorkArea>& areas, const std::vector<std::string>& facts) {
    expect_local_refusal("forward", facts, [&] { plan.forward(signal, spectrum, nullptr, areas); });
    expect_local_refusal("backward", facts, [&] { plan.backward(spectrum, signal, nullptr, areas); });
  };
  expect_local_refusal("backward", {device, std::to_string(bytes)}, [&] { plan.backward(spectrum, signal); });
  expect_refused({}, {device, std::to_string(bytes)});
  expect_refused({{gpu(7), memory.data(), bytes}}, {device});
  expect_refused({{GetParam(), memory.data(), bytes - 1}}, {device, std::to_string(bytes), std::to_string(bytes - 1)});
  expect_refused({{GetParam(), memory.data(), -1}}, {device, "-1"});
  expect_refused({{GetParam(), nullptr, bytes}}, {device, "null"});
  expect_refused({{GetParam(), spectrum.data(), bytes}}, {device, "overlaps"});
  checked.check();
}

TEST_P(WorkAreas, LetTwoThreadsRunOnePlanAtOnce) {
  const CheckedPlan plan(fft(), {.threads = 1, .workspace = WorkspaceUse::external});
  const auto work = [&](int thread) {
    Trial alone = plan.prepare(Direction::backward, plan.source(Direction::backward, thread));
    const Trial fresh = alone;
    plan.run(Direction::backward, alone);
    return [&plan, alone, fresh] {
      for (int run = 0; run < 20; ++run) {
        Trial trial = fresh;
        plan.run(Direction::backward, trial);
        EXPECT_TRUE(trial.same_result(alone)) << "run " << run;
      }
    };
  };
  const auto first = work(0);
  const auto second = work(1);
  const std::jthread other(first);
  second();
}

INSTANTIATE_ON_CPU_AND_GPU(WorkAreas);

TEST(ExternalWorkspace, IsNotAllocated) {
  const Fft vast{.input = Field::whole({65536, 65536, 65536}), .type = f64};
  EXPECT_GT(vast.commit({.external_workspace = true}).describe().external_workspace.at(0).bytes, Index{1} << 50);
  expect_local_refusal("Plan", {"cannot allocate"}, [&] { vast.commit(); });
}

}  // namespace
}  // namespace brickfield::test
