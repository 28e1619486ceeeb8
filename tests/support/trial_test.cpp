#include "support/trial.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace brickfield::test {
namespace {

Values values() { return {1, 2, 3}; }

Side line(Index stride) {
  return {{.shape = {3}, .origin = {0}, .bricks = {{Brick{.lower = {0}, .upper = {3}, .strides = {stride}}}}}, f32};
}

/// A finished copy from stride 3 to stride 2.
Trial copied(bool in_place) {
  Trial trial(line(3), line(2), values(), {.in_place = in_place, .misalignment = 1});
  for (Index i = 0; i < 3; ++i) store(trial.targets()[0], f32, 2 * i, load(trial.sources()[0], f32, 3 * i));
  return trial;
}

TEST(Trial, PassesARightResult) {
  for (const bool in_place : {false, true}) {
    EXPECT_EQ(copied(in_place).compare(values()).relative(), 0);
    EXPECT_EQ(copied(in_place).damage(), "");
  }
}

TEST(Trial, SeesAWrongOrMissingValue) {
  Trial trial = copied(false);
  EXPECT_TRUE(trial.same_result(copied(false)));
  store(trial.targets()[0], f32, 4, 3.001L);
  EXPECT_GT(trial.compare(values()).relative(), error_bound(f32, 3));
  EXPECT_FALSE(trial.same_result(copied(false)));
  EXPECT_TRUE(std::isnan(Trial(line(1), line(1), values()).compare(values()).relative()));
}

TEST(Trial, SeesAWriteBeforeBetweenOrAfterTheElements) {
  for (const bool in_place : {false, true}) {
    for (const Index position : {-1, 1, 7}) {
      Trial trial = copied(in_place);
      store(trial.targets()[0], f32, position, 0);
      EXPECT_NE(trial.damage(), "") << position;
    }
  }
}

TEST(Trial, LetsOnlyAnInPlaceRunChangeItsSource) {
  for (const bool in_place : {false, true}) {
    Trial trial = copied(in_place);
    store(trial.sources()[0], f32, 3, 0);
    EXPECT_EQ(trial.damage().empty(), in_place);
  }
}

TEST(Trial, FillsOnlyTheFirstHolderOfAReplica) {
  Side side = line(1);
  side.tiling.replicas = true;
  side.tiling.bricks = {{Brick{.lower = {0}, .upper = {2}}}, {Brick{.lower = {1}, .upper = {3}}}};
  Trial trial(side, side, values(), {.rank = 1});
  EXPECT_TRUE(std::isnan(load(trial.sources()[0], f32, 0).real()));
  EXPECT_EQ(load(trial.sources()[0], f32, 1).real(), 3);
}

TEST(Trial, GivesAPlanarBrickTwoPointersAndSharesThemByPosition) {
  Side planar = line(1);
  planar.type = c32;
  planar.tiling.planar = true;
  Side interleaved = line(1);
  interleaved.type = c64;
  const Values complex{{1, -1}, {2, 0.5}, {3, 7}};

  Trial unpacking(planar, interleaved, complex, {.in_place = true});
  ASSERT_EQ(unpacking.sources().size(), 2);
  EXPECT_EQ(load(unpacking.sources()[0], f16, 2).real(), 3);
  EXPECT_EQ(load(unpacking.sources()[1], f16, 2).real(), 7);
  EXPECT_EQ(unpacking.targets(), std::vector<void*>{unpacking.sources()[0]});

  Trial identity(planar, planar, complex, {.in_place = true});
  EXPECT_EQ(identity.compare(complex).relative(), 0);
  store(identity.targets()[1], f16, 3, 0);
  EXPECT_NE(identity.damage(), "");
}

}  // namespace
}  // namespace brickfield::test
