#include <gtest/gtest.h>

#include <algorithm>

#include "api/harness/checked_plan.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

Field slabs(int axis = 0) { return Field::slabs({32, 30, 28}, world(), axis); }

/// The exchanges of a transform, which all ranks must agree on.
int exchanges(const Fft& fft) {
  const int own = fft.describe().exchanges;
  for (const int other : world().all_gather(own)) EXPECT_EQ(other, own);
  return own;
}

/// What a count comes to in this run: nothing changes its owner in a single process.
int if_spread(int count) { return world().size() > 1 ? count : 0; }

std::string everything_in(const Description& description) {
  std::string all = text(tiling_of(description.input)) + "\n" + text(tiling_of(description.output)) + "\n" +
                    text(Indices{description.exchanges, description.passes}) + "\n" + description.text;
  for (const Workspace& workspace : description.workspace) {
    all += "\n" + to_string(workspace.device) + ": " + std::to_string(workspace.bytes);
  }
  return all;
}

TEST(Exchanges, SlabsToAChosenOutputTakeOne) {
  for (const Type type : {c128, f32}) {
    EXPECT_EQ(exchanges({.input = slabs(0), .type = type}), if_spread(1));
    EXPECT_EQ(exchanges({.input = slabs(1), .type = type, .in_place = true}), if_spread(1));
  }
}

TEST(Exchanges, SlabsToSlabsOnAnotherAxisTakeOne) {
  EXPECT_EQ(exchanges({.input = slabs(0), .output = slabs(1)}), if_spread(1));
}

TEST(Exchanges, SlabsBackToThemselvesTakeTwo) {
  EXPECT_EQ(exchanges({.input = slabs(), .output = slabs()}), if_spread(2));
}

TEST(Exchanges, PencilsToAChosenOutputTakeAtMostTwo) {
  for (const Type type : {c128, f32}) {
    const int count = exchanges({.input = Field::pencils({32, 30, 28}, world()), .type = type});
    EXPECT_GE(count, if_spread(1));
    EXPECT_LE(count, if_spread(2));
  }
}

TEST(Exchanges, LeaveEveryRankAShareOfTheOutput) {
  const Field input = Field::slabs({64, 64, 64}, world(), 2);
  const Field output = Fft{.input = input, .type = f64}.describe().output;
  EXPECT_GT(output.bricks().at(0).size(), 0);
  EXPECT_LT(output.bricks().at(0).size() * world().size(), 2 * 64 * 64 * 33);
}

TEST(Exchanges, ACutThroughABatchTakesNone) {
  EXPECT_EQ(exchanges({.input = slabs(), .type = f64, .axes = {{1, 2}}}), 0);
  EXPECT_EQ(exchanges({.input = slabs(1), .output = slabs(1), .axes = {{2, 0}}}), 0);
}

TEST(Describe, GivesWhatCommitGives) {
  for (const Type type : {c64, f64}) {
    const Fft fft{.input = Field::pencils({32, 34, 28}, world()), .type = type};
    const std::string described = everything_in(fft.describe({.threads = 2}));
    EXPECT_EQ(everything_in(fft.commit({.threads = 2}).describe()), described);
  }
}

TEST(Describe, KeepsTheGivenFields) {
  const Field output = Field::slabs({32, 30, 28}, world(), 2, {.ghosts = {1, 0, 1}, .origin = {-16, -15, -14}});
  const Description description = Fft{.input = slabs(), .output = output}.describe();
  EXPECT_EQ(text(tiling_of(description.input)), text(tiling_of(slabs())));
  EXPECT_EQ(text(tiling_of(description.output)), text(tiling_of(output)));
}

TEST(Describe, ListsPassesAndWorkspace) {
  const Description description = Fft{.input = slabs(), .type = f64}.describe();
  EXPECT_GE(description.passes, 1);
  ASSERT_EQ(description.workspace.size(), 1U);
  EXPECT_EQ(to_string(description.workspace[0].device), "host");
  EXPECT_GT(description.workspace[0].bytes, 0);

  std::string lower_case = description.text;
  std::ranges::transform(lower_case, lower_case.begin(), [](unsigned char letter) { return std::tolower(letter); });
  for (const char* word : {"forward", "backward", "workspace"}) {
    EXPECT_TRUE(lower_case.find(word) != std::string::npos) << word << " is not in:\n" << description.text;
  }
}

}  // namespace
}  // namespace brickfield::test
