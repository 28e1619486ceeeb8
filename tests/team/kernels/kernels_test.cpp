// Communication from kernels, against images of the memory that it should leave.
#include "api/harness/note.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/scoped_variable.hpp"
#include "team/harness/in_mode.hpp"
#include "team/kernels/build.hpp"
#include "team/kernels/launch.hpp"

namespace brickfield::test {
namespace {

/// A rank's part beforehand.
Bytes image_of(int rank) {
  Bytes image = draw_bytes(rank, Map::bytes);
  paste(image, 0, Bytes(16), 0, 16);
  return image;
}

Bytes image_after(const Launch& launch, int rank, int size) {
  Bytes image = image_of(rank);
  for (int round = 0; round < Map::rounds; ++round) {
    const auto receive = [&](Index offset, int from) {
      paste(image, offset + launch.skew, image_of(from), Map::outbox + round * Map::slot + launch.skew, launch.bytes);
    };
    const Index log = Map::log + round * Map::slot;
    if (launch.program == Program::gets) receive(log, (rank + round) % size);
    if (launch.program == Program::ring) {
      for (const Index offset : {log, Index{Map::inbox}}) receive(offset, (rank + size - 1) % size);
      set_value<std::uint64_t>(image, 0, round + 1);
      set_value<std::uint64_t>(image, 8, 10 * (round + 1));
    }
    for (int from = 0; launch.program == Program::barriers && from < size; ++from) {
      receive(log + from * launch.bytes, from);
      receive(Map::inbox + round % 2 * Map::slot + from * launch.bytes, from);
    }
  }
  return image;
}

class GpuKernels : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_GPU();
    static const Symmetric early = [] {
      Symmetric memory = memory_apart();
      start_network();
      return memory;
    }();
    before_network = &early;
  }

  static Symmetric memory_apart() {
    const ScopedVariable apart("BRICKFIELD_TRANSPORT", "messages");
    return symmetric_with(world(), Bytes(8), gpu());
  }

  /// The world without its rank 0, unless that is all, in reverse.
  static Team sub_team() { return world().split_strided(last_rank(), -1, std::max(last_rank(), 1)); }

  /// By thread and by block, in units of 16, 4 and 1 bytes, on one piece of memory.
  static void check(Program program, const Team& members) {
    if (!members.is_valid()) return;
    const Symmetric memory = symmetric_with(members, image_of(members.rank()), gpu());
    const KernelHandle handle = handle_of(memory);
    const int lanes = program == Program::barriers ? members.size() : 1;
    for (const bool by_block : {false, true}) {
      for (const int unit : {16, 4, 1}) {
        const Launch launch{program, by_block, 255 / lanes * unit, unit};
        const Note note(std::string(by_block ? "by block" : "by thread") + " in units of " + std::to_string(unit));
        // The library's barrier on a stream shares its counters with that of the kernels.
        gpu_runtime().upload_late(memory.data(), image_of(members.rank()).data(), Map::bytes);
        barrier(memory, on_stream(gpu_runtime().stream()));
        queue_program(launch, handle, gpu_runtime().stream());
        gpu_runtime().wait_for_stream();
        expect_same(Area(memory).read(), image_after(launch, members.rank(), members.size()));
        members.barrier();
      }
    }
  }

  const Symmetric* before_network = nullptr;
};

TEST_F(GpuKernels, RingOnTheWorld) { check(Program::ring, world()); }
TEST_F(GpuKernels, RingOnASubTeam) { check(Program::ring, sub_team()); }
TEST_F(GpuKernels, GetsOnTheWorld) { check(Program::gets, world()); }
TEST_F(GpuKernels, GetsOnASubTeam) { check(Program::gets, sub_team()); }
TEST_F(GpuKernels, BarriersOnTheWorld) { check(Program::barriers, world()); }
TEST_F(GpuKernels, BarriersOnASubTeam) { check(Program::barriers, sub_team()); }

TEST_F(GpuKernels, TranslateBetweenTheWorldAndASubTeam) {
  const Symmetric all(world(), 4096, gpu());
  const Team members = sub_team();
  if (!members.is_valid()) return;
  const Symmetric some(members, 4096, gpu());
  for (const auto& [from, to] : {std::pair(all, some), std::pair(some, all)}) {
    queue_translations(handle_of(from), handle_of(to), gpu_runtime().stream());
    gpu_runtime().wait_for_stream();
    const int size = from.team().size();
    std::vector<int> expected{from.team().rank(), size, -1};
    for (int rank = 0; rank < size; ++rank)
      expected.push_back(last_rank() - rank < to.team().size() ? last_rank() - rank : -1);
    expected.push_back(-1);
    std::vector<int> written(expected.size());
    copy_bytes(written.data(), from.data(), std::ssize(written) * 4, gpu());
    EXPECT_EQ(written, expected);
  }
}

TEST_F(GpuKernels, AHandleThatCannotReachEveryRankIsRefusedWhenMade) {
  SKIP_ON_ONE_RANK();
  const Symmetric memory = memory_apart();
  expect_local_refusal("Symmetric::kernel_handle", {"cannot reach"}, [&] { memory.kernel_handle(); });
  expect_local_refusal("Symmetric::kernel_handle", {"cannot reach"}, [&] { handle_of(*before_network); });
}

}  // namespace
}  // namespace brickfield::test
