// Thousands of teams and allocations, which each rank drops in an order of its own.
#include <gtest/gtest.h>
#include <mpi.h>

#include <any>
#include <atomic>
#include <filesystem>
#include <fstream>

#include "api/harness/note.hpp"
#include "api/harness/world.hpp"
#include "support/random.hpp"

namespace {

/// Communicators and windows.
std::atomic<int> live_handles = 0;

int counted(int status, bool is_made) {
  live_handles += is_made ? 1 : 0;
  return status;
}

}  // namespace

// MPI's profiling interface shows what the library makes and frees.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): each MPI has its own names.
#pragma GCC visibility push(default)
extern "C" {
int MPI_Comm_dup(MPI_Comm from, MPI_Comm* made) { return counted(PMPI_Comm_dup(from, made), true); }
int MPI_Comm_split(MPI_Comm from, int colour, int key, MPI_Comm* made) {
  return counted(PMPI_Comm_split(from, colour, key, made), colour != MPI_UNDEFINED);
}
int MPI_Comm_split_type(MPI_Comm from, int type, int key, MPI_Info info, MPI_Comm* made) {
  return counted(PMPI_Comm_split_type(from, type, key, info, made), type != MPI_UNDEFINED);
}
int MPI_Win_create(void* memory, MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm over, MPI_Win* made) {
  return counted(PMPI_Win_create(memory, bytes, unit, info, over, made), true);
}
int MPI_Comm_free(MPI_Comm* communicator) {
  --live_handles;
  return PMPI_Comm_free(communicator);
}
int MPI_Win_free(MPI_Win* window) {
  --live_handles;
  return PMPI_Win_free(window);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace brickfield::test {
namespace {

struct Usage {
  Usage() {
    descriptors = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) ++mappings;
    std::ifstream("/proc/self/statm") >> pages;
  }

  int handles = live_handles;
  Index descriptors = 0;
  Index mappings = 0;
  Index pages = 0;
};

/// Keeps a dozen things at most, and works with each new team and piece of memory.
void churn(int rounds, Seed seed) {
  Random common(seed);
  Random own(100 * seed + world().rank());
  std::vector<std::any> kept(12);
  for (int round = 0; round < rounds; ++round) {
    const Note note("round " + std::to_string(round));
    const int width = 1 + common.below(world().size());
    const bool allocates_on_world = common.one_in(4);
    const bool is_array = common.one_in(4);
    const auto [row, column] = world().split_2d(width);
    const Team& team = allocates_on_world ? world() : round % 2 == 0 ? row : column;
    constexpr Index bytes = Index{1} << 18;
    const Symmetric memory =
        is_array ? Symmetric(Array(Field::slabs({team.size(), bytes / 4}, team), f32)) : Symmetric(team, bytes);
    // No atomics: Open MPI 4.1 itself never frees 32 KiB for each window on which a rank has used one.
    put(memory.at(bytes - 4), &round, sizeof round, (team.rank() + 1) % team.size());
    team.barrier();
    ASSERT_EQ(static_cast<const int*>(memory.data())[bytes / 4 - 1], round);
    for (const std::any& thing : {std::any(row), std::any(column), std::any(memory)}) {
      if (own.one_in(2)) kept[own.below(kept.size())] = thing;
    }
  }
}

/// After all have let go, a split of the world frees the memory, and the next one the teams that it held.
Usage settled_usage() {
  for (int split = 0; split < 2; ++split) world().split(0);
  return {};
}

TEST(Churn, LeavesNoCommunicatorWindowDescriptorOrMemoryBehind) {
  churn(50, 1);
  const Usage before = settled_usage();
  EXPECT_GE(before.handles, 1) << "The library's calls of MPI are not seen.";
  churn(2000, 2);
  const Usage after = settled_usage();
  EXPECT_EQ(after.handles, before.handles);
  EXPECT_EQ(after.descriptors, before.descriptors);
  // MPI's own pools grow a little. The rounds allocate 128,000 pages on each rank.
  EXPECT_LE(after.mappings, before.mappings + 20);
  EXPECT_LE(after.pages, before.pages + 4000);
}

}  // namespace
}  // namespace brickfield::test
