// Allocation, parts and peers, and the memory of an Array.
#include "api/harness/on_device.hpp"
#include "api/harness/refusals.hpp"
#include "team/harness/back_end.hpp"
#include "team/harness/in_mode.hpp"

namespace brickfield::test {
namespace {

class SymmetricMemory : public OnDevice {
 protected:
  /// Every third part is empty.
  static Index bytes_of(int rank) { return rank % 3 == 1 ? 0 : 5001 + 4096 * rank; }
};

TEST_P(SymmetricMemory, IsZeroedAndAlignedWhateverWasThereBefore) {
  for (int round = 0; round < 4; ++round) {
    const Symmetric memory(team(), bytes_of(team().rank()), GetParam());
    EXPECT_TRUE(memory.team() == team());
    EXPECT_TRUE(memory.device() == GetParam());
    for (int rank = 0; rank < team().size(); ++rank) EXPECT_EQ(memory.bytes(rank), bytes_of(rank));
    EXPECT_EQ(memory.data() == nullptr, memory.bytes() == 0);
    EXPECT_EQ(memory.data(), memory.peer(team().rank()));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory.data()) % 256, 0U);
    expect_same(Area(memory).read(), Bytes(bytes_of(team().rank())));
    Area(memory).write(Bytes(memory.bytes(), 0xff));
  }
}

TEST_P(SymmetricMemory, PeersShowTheOtherRanksParts) {
  const auto part = [](int rank) { return draw_bytes(rank, bytes_of(rank)); };
  const Symmetric memory = symmetric_with(team(), part(team().rank()), GetParam());
  for (int rank = 0; rank < team().size(); ++rank) {
    if (memory.peer(rank) == nullptr) continue;
    Bytes seen(bytes_of(rank));
    copy_bytes(seen.data(), memory.peer(rank), bytes_of(rank), GetParam());
    expect_same(seen, part(rank));
  }
  team().barrier();
}

TEST_P(SymmetricMemory, MayBeEmptyEverywhere) {
  const Symmetric memory = symmetric_with(team(), {}, GetParam());
  put(memory, nullptr, 0, neighbour(1));
  get(nullptr, memory, 0, neighbour(1));
  all_to_all(memory, memory, 0);
  barrier(memory);
  EXPECT_EQ(memory.data(), nullptr);
}

TEST_P(SymmetricMemory, ARankThatLetsGoLeavesItsPartToTheOthers) {
  const Bytes contents = draw_bytes(1, 5000);
  std::optional<Symmetric> memory = symmetric_with(team(), contents, GetParam());
  const std::optional<Symmetric> copy = team().rank() == 0 ? memory : std::nullopt;
  memory.reset();
  const Symmetric later = symmetric_with(team(), Bytes(contents.size(), 0xff), GetParam());
  for (int rank = 0; copy && rank < team().size(); ++rank) {
    Bytes seen(contents.size());
    get(seen.data(), *copy, std::ssize(seen), rank);
    expect_same(seen, contents);
  }
  team().barrier();
}

TEST_P(SymmetricMemory, OfAnArrayIsItsBricksAndOutlivesIt) {
  // The last slab is empty.
  const Index planes = std::max(team().size() - 1, 1);
  std::optional<Array> array(std::in_place,
                             Field::slabs({planes, 5}, team(), 0, {.device = GetParam(), .ghosts = {1, 0}}), f64);
  const Symmetric memory(*array);
  EXPECT_TRUE(memory.team() == team());
  EXPECT_TRUE(memory.device() == GetParam());
  EXPECT_EQ(memory.data(), array->data());
  for (int rank = 0; rank < team().size(); ++rank) {
    EXPECT_EQ(memory.bytes(rank), rank < planes ? 3 * 40 : 0);
    EXPECT_EQ(memory.peer(rank) != nullptr, rank < planes && should_be_direct(team().rank(), rank));
  }

  // Each slab fills the lower ghosts of the next.
  const int rank = team().rank();
  Bytes expected(memory.bytes());
  if (rank < planes) {
    put(memory, draw_bytes(rank, 40).data(), 40, static_cast<int>((rank + 1) % planes));
    paste(expected, 0, draw_bytes((rank + planes - 1) % planes, 40), 0, 40);
  }
  team().barrier();
  Bytes seen(array->bytes());
  array->read(0, seen.data());
  expect_same(seen, expected);

  array.reset();
  const Symmetric later = symmetric_with(team(), Bytes(120, 0xff), GetParam());
  expect_same(Area(memory).read(), expected);
}

TEST_P(SymmetricMemory, OfAnArrayNeedsOneBrickOnARankAtMost) {
  std::vector<Brick> bricks;
  if (on_last_rank())
    bricks = {{.lower = {0}, .upper = {2}, .device = GetParam()}, {.lower = {2}, .upper = {4}, .device = GetParam()}};
  if (!on_last_rank()) bricks = {{.lower = {0}, .upper = {0}, .device = GetParam()}};
  const Array array(Field({4}, bricks, world()), f32);
  expect_refusal("Symmetric", {"2 bricks", last_rank_name()}, [&] { Symmetric{array}; });
}

TEST_P(SymmetricMemory, HasAKernelHandleOnlyIfKernelsReachEveryRank) {
  const Symmetric memory = symmetric_with(team(), Bytes(8), GetParam());
  for (const bool with_network : {false, true}) {
    if (GetParam().is_gpu() && should_all_be_direct(team().size())) {
      const KernelHandle handle = memory.kernel_handle(with_network);
      EXPECT_EQ(handle.rank, team().rank());
      EXPECT_EQ(handle.size, team().size());
    } else {
      expect_local_refusal("Symmetric::kernel_handle", {GetParam().is_gpu() ? "cannot reach" : "GPU"},
                           [&] { memory.kernel_handle(with_network); });
    }
  }
}

INSTANTIATE_ON_CPU_AND_GPU(SymmetricMemory);
INSTANTIATE_TEST_SUITE_P(PinnedForGpu, SymmetricMemory, testing::Values(pinned));

TEST(SymmetricOnHost, OfAnArrayMayLackBricksOnSomeRanks) {
  const Array array(Field::whole({6}, team()), f32);
  const Symmetric memory(array);
  EXPECT_EQ(memory.bytes(), team().rank() == 0 ? 24 : 0);
  atomic(memory.at(20), Atomic::add, 1, 0);
  team().barrier();
  EXPECT_EQ(fetch_atomic(memory.at(20), Atomic::fetch, 0, 0), team().size());
  team().barrier();
}

TEST(SymmetricOnGpu, AllocationsThatAddUpToMoreThanTheGpuAreFreedOnTheWay) {
  SKIP_WITHOUT_GPU();
  const Index bytes = gpu_runtime().total_bytes() / (16 * team().size());
  std::optional<Symmetric> kept;
  for (int round = 0; round < 24; ++round) {
    const Symmetric memory(team(), bytes, gpu());
    EXPECT_EQ(fetch_atomic(memory.at(bytes / 8 * 4), Atomic::swap, 1, neighbour(1)), 0);
    team().barrier();
    if (round % 2 == team().rank() % 2) kept = memory;
  }
}

}  // namespace
}  // namespace brickfield::test
