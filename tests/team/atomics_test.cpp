// Each atomic operation on each type, and ranks that contend for one variable.
#include <algorithm>
#include <bit>
#include <numeric>
#include <thread>

#include "team/harness/in_mode.hpp"

namespace brickfield::test {
namespace {

using Word = std::uint64_t;

/// An operation in bits, of which a narrow type has the lower half.
struct Step {
  Atomic op;
  bool fetches;
  Word before;
  Word value;
  Word expected;

  Word after() const {
    if (op == Atomic::fetch) return before;
    if (op == Atomic::compare_swap) return before == expected ? value : before;
    if (op == Atomic::add) return before + value;
    if (op == Atomic::bit_and) return before & value;
    if (op == Atomic::bit_or) return before | value;
    return op == Atomic::bit_xor ? before ^ value : value;
  }
};

/// Each operation up to `last`, with and without a result. `top` is the type's highest bit, by which alone some
/// comparisons fail; it is also minus zero.
std::vector<Step> draw_steps(Seed seed, Atomic last, Word top) {
  Random random(seed);
  std::vector<Step> steps;
  for (int op = 0; op <= static_cast<int>(last); ++op) {
    for (const bool fetches : {false, true}) {
      // As a floating-point number, it is finite.
      const auto draw = [&] { return random.bits() & (2 * top - 1) & ~(top >> 1); };
      const Word before = draw();
      steps.push_back({static_cast<Atomic>(op), fetches, before, draw(), before});
      steps.push_back({static_cast<Atomic>(op), fetches, before | top, top, before & ~top});
    }
  }
  return steps;
}

class Atomics : public InMode {
 protected:
  /// Variables lie in every other slot, between bytes that have to stay.
  template <class T, class Bits>
  static void check_type(Atomic last) {
    SCOPED_TRACE("type " + std::to_string(static_cast<int>(scalar_of<T>())));
    const auto steps_of = [&](int rank) { return draw_steps(rank, last, Word{1} << (8 * sizeof(T) - 1)); };
    const auto offset = [](std::size_t step) { return static_cast<Index>((2 * step + 1) * sizeof(T)); };
    const std::vector<Step> own = steps_of(team().rank());
    Bytes before = draw_bytes(7, offset(own.size()));
    Bytes after = before;
    for (std::size_t i = 0; i < own.size(); ++i) {
      set_value(before, offset(i), static_cast<Bits>(own[i].before));
      set_value(after, offset(i), static_cast<Bits>(own[i].after()));
    }
    for (const int rank : {team().rank(), neighbour(1)}) {
      const Symmetric memory = symmetric(before);
      const std::vector<Step> steps = steps_of(rank);
      for (std::size_t i = 0; i < steps.size(); ++i) take<T, Bits>(steps[i], memory.at(offset(i)), rank);
      meet();
      expect_same(Area(memory).read(), after);
    }
  }

  template <class T, class Bits>
  static void take(const Step& step, Place variable, int rank) {
    const auto value = std::bit_cast<T>(static_cast<Bits>(step.value));
    const auto expected = std::bit_cast<T>(static_cast<Bits>(step.expected));
    const bool compares = step.op == Atomic::compare_swap;
    if (step.fetches) {
      const T old =
          compares ? compare_swap(variable, expected, value, rank) : fetch_atomic(variable, step.op, value, rank);
      EXPECT_EQ(Word{std::bit_cast<Bits>(old)}, step.before) << "operation " << static_cast<int>(step.op);
    } else if (compares) {
      atomic(variable, scalar_of<T>(), step.op, &value, &expected, nullptr, rank, when());
    } else {
      atomic(variable, step.op, value, rank, when());
    }
  }
};

TEST_P(Atomics, EachOperationOnIntegers) {
  check_type<std::int32_t, std::uint32_t>(Atomic::bit_xor);
  check_type<std::uint32_t, std::uint32_t>(Atomic::bit_xor);
  check_type<std::int64_t, Word>(Atomic::bit_xor);
  check_type<Word, Word>(Atomic::bit_xor);
}

TEST_P(Atomics, FetchSetAndSwapOnFloatingPointNumbers) {
  check_type<float, std::uint32_t>(Atomic::swap);
  check_type<double, Word>(Atomic::swap);
}

TEST_P(Atomics, ComeAfterTheWorkBeforeThem) {
  const Symmetric memory = symmetric(Bytes(8));
  prepare(memory, Bytes(8, 1));
  atomic<Word>(memory, Atomic::add, 0x0202020202020202, team().rank(), when());
  meet();
  expect_same(Area(memory).read(), Bytes(8, 3));
}

TEST_P(Atomics, AContendedCounterLosesNoAdditionAndNoSignal) {
  const int rounds = repeats(1000, 25);
  const Symmetric memory = symmetric(Bytes(team().rank() == 0 ? 16 : 0));
  for (int round = 0; round < rounds; ++round) {
    atomic<Word>(memory, Atomic::add, 1, 0, when());
    put_signal(memory, nullptr, 0, memory, Word{1} << 32, SignalOp::add, 0, when());
    atomic<std::int32_t>(memory.at(8), Atomic::add, -1, 0, when());
    atomic<std::uint32_t>(memory.at(12), Atomic::bit_xor, 1U << team().rank(), 0, when());
  }
  meet();
  if (team().rank() != 0) return;
  const Bytes counters = Area(memory).read();
  const int total = rounds * team().size();
  EXPECT_EQ(value_at<Word>(counters, 0), total * ((Word{1} << 32) + 1));
  EXPECT_EQ(value_at<std::int32_t>(counters, 8), -total);
  EXPECT_EQ(value_at<std::int32_t>(counters, 12), rounds % 2 * ((1 << team().size()) - 1));
}

INSTANTIATE_IN_EACH_MODE(Atomics);

class Contention : public InMode {};

TEST_P(Contention, EachTicketIsDrawnOnce) {
  const int rounds = repeats(2000, 50);
  const Symmetric memory = symmetric(Bytes(4));
  std::vector<int> own(rounds);
  for (int& ticket : own) ticket = fetch_atomic(memory, Atomic::add, 1, team().size() - 1);
  EXPECT_TRUE(std::ranges::is_sorted(own));

  std::vector<int> draws(rounds * team().size());
  for (const std::string& tickets : team().all_gather_bytes({reinterpret_cast<char*>(own.data()), 4 * own.size()})) {
    std::memcpy(own.data(), tickets.data(), tickets.size());
    for (const int ticket : own) ++draws.at(ticket);
  }
  EXPECT_EQ(std::ranges::count(draws, 1), std::ssize(draws));
}

TEST_P(Contention, ALockGuardsACountOnAnotherRank) {
  const int rounds = repeats(150, 8);
  const int keeper = team().size() - 1;
  const Word name = team().rank() + 1;
  const Symmetric memory = symmetric(Bytes(16));
  for (int round = 0; round < rounds; ++round) {
    while (compare_swap<Word>(memory, 0, name, 0) != 0) std::this_thread::yield();
    int count = 0;
    get(&count, memory.at(8), sizeof count, keeper);
    ++count;
    std::this_thread::yield();
    put(memory.at(8), &count, sizeof count, keeper);
    team().quiet();
    EXPECT_EQ(compare_swap<Word>(memory, name, 0, 0), name);
  }
  meet();
  EXPECT_EQ(value_at<int>(Area(memory).read(), 8), team().rank() == keeper ? rounds * team().size() : 0);
}

INSTANTIATE_TEST_SUITE_P(Cpu, Contention, testing::Values(Setting{host}));
INSTANTIATE_TEST_SUITE_P(Gpu, Contention, testing::Values(Setting{gpu()}));

}  // namespace
}  // namespace brickfield::test
