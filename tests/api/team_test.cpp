#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "api/harness/refusals.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

/// What Open MPI's or MPICH's launcher told this process.
int from_launcher(const char* open_mpi, const char* mpich, int otherwise) {
  for (const char* name : {open_mpi, mpich}) {
    if (const char* value = std::getenv(name)) return std::stoi(value);
  }
  return otherwise;
}

TEST(Team, TheWorldIsWhatTheLauncherStarted) {
  EXPECT_EQ(world().size(), from_launcher("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", 1));
  EXPECT_EQ(world().rank(), from_launcher("OMPI_COMM_WORLD_RANK", "PMI_RANK", 0));
}

TEST(Team, SelfIsThisProcessAlone) {
  const Team self = Team::self();
  EXPECT_EQ(self.rank(), 0);
  EXPECT_EQ(self.size(), 1);
  EXPECT_EQ(self.all_gather(world().rank()), std::vector<int>{world().rank()});
  EXPECT_TRUE(self == Team::self());
}

TEST(Team, GathersBytesOfAnyLengthInRankOrder) {
  const auto bytes_of = [](int rank) { return std::string(rank % 3 * 100'000, static_cast<char>(rank - 1)); };
  const std::vector<std::string> gathered = world().all_gather_bytes(bytes_of(world().rank()));
  ASSERT_EQ(static_cast<int>(gathered.size()), world().size());
  for (int rank = 0; rank < world().size(); ++rank) EXPECT_TRUE(gathered[rank] == bytes_of(rank)) << rank;
}

TEST(Team, NoRankLeavesABarrierBeforeTheLastArrives) {
  SKIP_ON_ONE_RANK();
  if (on_last_rank()) std::this_thread::sleep_for(std::chrono::milliseconds(30));
  const auto arrival = std::chrono::steady_clock::now();
  world().barrier();
  const auto departure = std::chrono::steady_clock::now();
  EXPECT_TRUE(departure >= std::ranges::max(world().all_gather(arrival)));
}

TEST(Team, AgreesOnTheLowestRanksError) {
  int runs = 0;
  world().agree([&] { ++runs; });
  EXPECT_EQ(runs, 1);

  const int lowest = world().size() / 2;
  expect_refusal("Work", {"number " + std::to_string(lowest)}, [&] {
    world().agree([&] {
      if (world().rank() >= lowest) throw std::logic_error("Work: number " + std::to_string(world().rank()));
    });
  });
}

}  // namespace
}  // namespace brickfield::test
