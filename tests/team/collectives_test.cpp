// Collective operations against images of all ranks' memory. No test has a barrier around them: each rank writes its
// source just before, and overwrites everything just after.
#include <chrono>
#include <thread>

#include "api/harness/note.hpp"
#include "api/harness/transforms.hpp"
#include "team/harness/in_mode.hpp"

namespace brickfield::test {
namespace {

constexpr std::array reductions{Reduction::sum,     Reduction::product, Reduction::min,    Reduction::max,
                                Reduction::bit_and, Reduction::bit_or,  Reduction::bit_xor};

/// Values whose sums and products over eight ranks are exact in any order, and overflow no signed type.
template <class T>
T draw_operand(Random& random, Reduction op) {
  const auto small = [&] { return static_cast<int>(random.between(-3, 3)); };
  if constexpr (std::is_integral_v<T>) {
    const auto any = static_cast<T>(random.bits());
    if (std::is_unsigned_v<T> || op > Reduction::product) return any;
    return op == Reduction::sum ? any / 16 : small();
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(small()) / 4;
  } else {
    const T real = small();
    return real + T(0, small());
  }
}

template <class T>
T combined(T a, T b, Reduction op) {
  if constexpr (std::is_integral_v<T>) {
    if (op > Reduction::max) return op == Reduction::bit_and ? a & b : op == Reduction::bit_or ? a | b : a ^ b;
  }
  if constexpr (std::is_arithmetic_v<T>) {
    if (op > Reduction::product) return op == Reduction::min ? std::min(a, b) : std::max(a, b);
  }
  return op == Reduction::sum ? a + b : a * b;
}

class Collectives : public InMode {
 protected:
  /// Sources lie below this offset, and targets that are apart from them above it.
  static Index half() { return 40'000 * team().size() + 64; }

  /// Parts differ in size.
  static Bytes draw_part(Seed seed, int rank) { return draw_bytes(16 * seed + rank, 2 * half() + 8 * rank); }

  /// Says which bytes of which rank's source belong in a block of this rank's target.
  struct Origin {
    int rank;
    Index block;
  };

  using Call = std::function<void(Place to, Place from, Index bytes, Seed seed)>;

  static void check_blocks(int blocks, const Call& call, const std::function<Origin(int block, Seed seed)>& origin,
                           bool may_stay = false) {
    const Symmetric first = symmetric(draw_part(0, team().rank()));
    const Symmetric second = symmetric(draw_part(0, team().rank()));
    for_each_seed(repeats(25, 8), [&](Seed seed) {
      Random random(seed);
      const Index bytes = random.pick<Index>({0, 1, 7, 64, 4099, 40'000});
      const bool shares_memory = random.one_in(2);
      const Index from = random.between(0, 32);
      const bool stays = may_stay && random.one_in(2);
      const Index to = stays ? from : half() + random.between(0, 32);
      const Bytes source = draw_part(seed, team().rank());
      Bytes expected = shares_memory ? source : draw_part(~seed, team().rank());
      prepare(first, source);
      if (!shares_memory) prepare(second, expected);

      const Symmetric& target = shares_memory ? first : second;
      call(target.at(to), first.at(from), bytes, seed);
      complete();
      const Bytes result = Area(target).read();
      if (!shares_memory) expect_same(Area(first).read(), source);
      Area(first).write(Bytes(source.size()));
      for (int block = 0; block < blocks; ++block) {
        const auto [rank, its_block] = origin(block, seed);
        paste(expected, to + block * bytes, draw_part(seed, rank), from + its_block * bytes, bytes);
      }
      expect_same(result, expected);
      return true;
    });
  }

  template <class T>
  static void check_reduction(const Symmetric& memory, Reduction op, Index count, bool in_place) {
    const Note note("type " + std::to_string(static_cast<int>(scalar_of<T>())) + ", operation " +
                    std::to_string(static_cast<int>(op)) + ", count " + std::to_string(count));
    constexpr Index size = sizeof(T);
    // The least alignment that the type may have.
    const Index from = alignof(T);
    const Index to = in_place ? from : half() + from;
    Bytes image = draw_bytes(team().rank(), memory.bytes());
    std::vector<T> results(count);
    Random random(count);
    for (int rank = 0; rank < memory.team().size(); ++rank) {
      for (Index i = 0; i < count; ++i) {
        const T operand = draw_operand<T>(random, op);
        results[i] = rank == 0 ? operand : combined(results[i], operand, op);
        if (rank == memory.team().rank()) set_value(image, from + i * size, operand);
      }
    }
    prepare(memory, image);
    all_reduce<T>(memory.at(to), memory.at(from), count, op, when());
    complete();
    Bytes actual = Area(memory).read();
    for (Index i = 0; i < count; ++i) {
      // Adding zero drops the sign of a zero, which depends on the order.
      set_value<T>(actual, to + i * size, value_at<T>(actual, to + i * size) + T{});
      set_value<T>(image, to + i * size, results[i] + T{});
    }
    expect_same(actual, image);
  }

  template <class T>
  static void check_reductions(const Symmetric& memory, std::size_t operations) {
    for (std::size_t k = 0; k < operations; ++k) {
      check_reduction<T>(memory, reductions[k], 1003, k % 2 == 0);
      check_reduction<T>(memory, reductions[k], 3, k % 2 == 1);
    }
    check_reduction<T>(memory, Reduction::sum, 0, false);
  }
};

TEST_P(Collectives, BroadcastReachesEveryRankAndTheRoot) {
  const auto root = [](Seed seed) { return static_cast<int>(seed % team().size()); };
  check_blocks(
      1, [&](Place to, Place from, Index bytes, Seed seed) { broadcast(to, from, bytes, root(seed), when()); },
      [&](int /*block*/, Seed seed) {
        return Origin{root(seed), 0};
      },
      true);
}

TEST_P(Collectives, AllGatherKeepsRankOrder) {
  check_blocks(
      team().size(), [](Place to, Place from, Index bytes, Seed /*seed*/) { all_gather(to, from, bytes, when()); },
      [](int block, Seed /*seed*/) {
        return Origin{block, 0};
      });
}

TEST_P(Collectives, AllToAllTransposesBlocks) {
  check_blocks(
      team().size(), [](Place to, Place from, Index bytes, Seed /*seed*/) { all_to_all(to, from, bytes, when()); },
      [](int block, Seed /*seed*/) {
        return Origin{block, team().rank()};
      });
}

TEST_P(Collectives, OnlyTheRootOfABroadcastNeedsASource) {
  const int root = team().size() - 1;
  const Bytes news = draw_bytes(1, 100);
  const Symmetric source = symmetric(team().rank() == root ? news : Bytes());
  const Symmetric target = symmetric(Bytes(100));
  broadcast(target, source, 100, root, when());
  complete();
  expect_same(Area(target).read(), news);
}

TEST_P(Collectives, EachReductionOfEachType) {
  const Symmetric memory = symmetric(draw_part(0, team().rank()));
  check_reductions<std::int32_t>(memory, 7);
  check_reductions<std::uint32_t>(memory, 7);
  check_reductions<std::int64_t>(memory, 7);
  check_reductions<std::uint64_t>(memory, 7);
  check_reductions<float>(memory, 4);
  check_reductions<double>(memory, 4);
  check_reductions<std::complex<float>>(memory, 2);
  check_reductions<std::complex<double>>(memory, 2);
}

TEST_P(Collectives, AReductionGoesFromOneMemoryToAnother) {
  Bytes own(8);
  set_value<double>(own, 0, team().rank() + 1);
  const Symmetric source = symmetric(own);
  const Symmetric target = symmetric(Bytes(16));
  all_reduce<double>(target.at(8), source, 1, Reduction::sum, when());
  complete();
  Bytes expected(16);
  set_value<double>(expected, 8, team().size() * (team().size() + 1) / 2.0);
  expect_same(Area(target).read(), expected);
  expect_same(Area(source).read(), own);
}

TEST_P(Collectives, RowsAndColumnsReduceInTurnAndAtTheirOwnPace) {
  const auto [row, column] = team().split_2d(2);
  const Symmetric along = symmetric_with(row, draw_part(0, 0), device());
  const Symmetric down = symmetric_with(column, draw_part(0, 0), device());
  for (int round = 0; round < repeats(10, 2); ++round) {
    for (int i = 0; i <= column.rank(); ++i) check_reduction<std::int64_t>(along, Reduction::sum, 50 + i, false);
    for (int i = 0; i <= row.rank(); ++i) check_reduction<float>(down, Reduction::max, 70 + i, true);
  }
}

TEST_P(Collectives, ABarrierWaitsForALateRankAndItsPuts) {
  const int size = team().size();
  const Symmetric memory = symmetric(Bytes(2 * size));
  const Area source = buffer(Bytes(1));
  const Area seen = buffer(Bytes(size));
  for (int round = 1; round <= repeats(200, 12); ++round) {
    if (round <= size && round - 1 == team().rank()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    prepare(source, Bytes(1, round));
    const Index row = round % 2 * size;
    for (int rank = 0; rank < size; ++rank) {
      put(memory.at(row + team().rank()), source.data, 1, rank, streams() ? when() : nonblocking);
    }
    barrier(memory, when());
    get(seen.data, memory.at(row), size, team().rank(), when());
    complete();
    expect_same(seen.read(), Bytes(size, round));
  }
}

INSTANTIATE_TEST_SUITE_P(Cpu, Collectives, testing::Values(Setting{host}));
INSTANTIATE_TEST_SUITE_P(Gpu, Collectives, testing::Values(Setting{gpu()}, Setting{gpu(), When::Mode::on_stream}));

}  // namespace
}  // namespace brickfield::test
