#pragma once

#include <string>

#include "brickfield/brickfield.hpp"

namespace brickfield::test {

/// `Team::world()`, made once.
const Team& world();

/// The rank on which tests plant a fault, and how a message names it.
inline int last_rank() { return world().size() - 1; }
inline bool on_last_rank() { return world().rank() == last_rank(); }
inline std::string last_rank_name() { return "rank " + std::to_string(last_rank()); }

/// Runs GoogleTest on every rank of `world()`, and gives the exit status. Rank 0 prints as usual and the others print
/// only their failures. A failure on one rank fails the test on all; a fatal one, after which the ranks would be out of
/// step, ends the run.
int run_tests(int argc, char** argv);

}  // namespace brickfield::test

/// Ends a test, or its `SetUp`, that needs a GPU on a machine without one.
#define SKIP_WITHOUT_GPU() \
  if (!brickfield::gpu_available()) GTEST_SKIP() << "no GPU is available: " << brickfield::why_no_gpu()

/// Ends a test of a disagreement between ranks in a run with only one.
#define SKIP_ON_ONE_RANK() \
  if (brickfield::test::world().size() == 1) GTEST_SKIP() << "needs several ranks"
