#pragma once

#include <gtest/gtest.h>

#include "api/harness/world.hpp"

namespace brickfield::test {

/// A fixture whose parameter holds the bricks. Without a GPU it skips all but the host.
class OnDevice : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    if (GetParam() != host) {
      SKIP_WITHOUT_GPU();
    }
  }

  static Field slabs(const Indices& shape, int axis = 0) {
    return Field::slabs(shape, world(), axis, {.device = GetParam()});
  }

  static Field pencils(const Indices& shape, std::array<int, 2> axes = {0, 1}) {
    return Field::pencils(shape, world(), axes, {0, 0}, {.device = GetParam()});
  }

  /// One brick, in this process alone.
  static Field local(const Indices& shape) { return Field::whole(shape, Team::self(), {.device = GetParam()}); }
};

}  // namespace brickfield::test

/// Runs a suite of `OnDevice` as Cpu/Suite and Gpu/Suite.
#define INSTANTIATE_ON_CPU_AND_GPU(Suite)                                  \
  INSTANTIATE_TEST_SUITE_P(Cpu, Suite, testing::Values(brickfield::host)); \
  INSTANTIATE_TEST_SUITE_P(Gpu, Suite, testing::Values(brickfield::gpu()))
