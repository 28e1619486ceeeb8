// Teams from communicators, and teams that work at the same time.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "brickfield/mpi.hpp"
#include "team/harness/memory.hpp"
#include "team/harness/model.hpp"
#include "team/harness/on_arrays.hpp"

namespace brickfield::test {
namespace {

TEST(Communicators, TheirSplitsMatchLists) {
  for_each_seed(6, [](Seed seed) {
    Random random(seed);
    std::vector<int> order = random.permutation(world().size());
    if (random.one_in(2)) std::ranges::sort(order, std::greater());
    const int colours = 1 + random.below(2);
    const auto key = static_cast<int>(std::ranges::find(order, world().rank()) - order.begin());
    MPI_Comm communicator = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, world().rank() % colours, key, &communicator);
    const Team root(communicator);
    MPI_Comm_free(&communicator);
    std::erase_if(order, [&](int rank) { return rank % colours != world().rank() % colours; });
    expect_splits_to_match_lists(root, order, seed);
    return true;
  });
  expect_splits_to_match_lists(Team(MPI_COMM_SELF), {world().rank()}, 1);
}

/// A transform and a sum on one team, which differ from those of other teams.
class Work {
 public:
  Work(const Team& team, Index length)
      : fft_{.input = Field::slabs({length, 10, 6}, team), .type = f64},
        plan_(fft_, {.threads = 1}),
        memory_(symmetric_with(team, Bytes(8), host)) {}

  void run() {
    plan_.check();
    check_on_arrays(fft_, plan_.plan(), plan_, Direction::forward);
    const std::vector<int>& members = memory_.team().world_ranks();
    auto& number = *static_cast<std::int64_t*>(memory_.data());
    number = ++runs_ * world().rank();
    all_reduce<std::int64_t>(memory_, memory_, 1, Reduction::sum);
    EXPECT_EQ(number, runs_ * std::reduce(members.begin(), members.end()));
  }

 private:
  Fft fft_;
  CheckedPlan plan_;
  Symmetric memory_;
  std::int64_t runs_ = 0;
};

TEST(AtTheSameTime, DisjointTeamsGoAtTheirOwnPace) {
  const int colour = world().rank() % 2;
  Work work(world().split(colour), 8 + colour);
  for (int round = 0; round < 3 + 4 * colour; ++round) work.run();
}

TEST(AtTheSameTime, ATeamWorksWhileTheOtherRanksWaitForIt) {
  const Symmetric flag = symmetric_with(world(), Bytes(8), host);
  const Team even = world().split_strided(0, 2, (world().size() + 1) / 2);
  if (even.is_valid()) Work(even, 9).run();
  for (int rank = 0; even.rank() == 0 && rank < world().size(); ++rank) {
    put_signal(flag, nullptr, 0, flag, 1, SignalOp::set, rank);
  }
  wait_until(flag, Compare::equal, 1);
  world().barrier();
}

TEST(AtTheSameTime, RowsAndColumnsTakeTurnsWhileTheWorldsPutsAreUnderWay) {
  const auto [row, column] = world().split_2d(3);
  Work along(row, 8 + column.rank());
  Work down(column, 12 + row.rank());
  constexpr Index bytes = 100'000;
  const Symmetric inbox = symmetric_with(world(), Bytes(bytes), host);
  const Bytes message = draw_bytes(world().rank(), bytes);
  put(inbox, message.data(), bytes, (world().rank() + 1) % world().size(), nonblocking);
  for (int round = 0; round < 3; ++round) {
    along.run();
    down.run();
  }
  world().barrier();
  expect_same(Area(inbox).read(), draw_bytes((world().rank() + last_rank()) % world().size(), bytes));
}

TEST(AtTheSameTime, ThreadsAddToOneCounter) {
  int level = 0;
  MPI_Query_thread(&level);
  if (level < MPI_THREAD_MULTIPLE) GTEST_SKIP() << "this MPI takes one thread at a time";
  const Symmetric counter(world(), 8);
  const auto add = [&] {
    for (int i = 0; i < 50; ++i) atomic<Index>(counter, Atomic::add, 1, 0);
  };
  std::thread other(add);
  add();
  other.join();
  world().barrier();
  EXPECT_EQ(fetch_atomic<Index>(counter, Atomic::fetch, 0, 0), 100 * world().size());
}

TEST(AtTheSameTime, OverlappingTeamsWorkOnThreadsOfTheirOwn) {
  int level = 0;
  MPI_Query_thread(&level);
  if (level < MPI_THREAD_MULTIPLE) GTEST_SKIP() << "this MPI takes one thread at a time";
  const auto [row, column] = world().split_2d(3);
  std::array works{Work(row, 8), Work(column, 9), Work(world().split(0), 10)};
  std::vector<std::jthread> threads;
  threads.reserve(works.size());
  for (Work& work : works) {
    threads.emplace_back([&work] {
      for (int round = 0; round < 5; ++round) work.run();
    });
  }
}

}  // namespace
}  // namespace brickfield::test
