// Signals, fences and waits: a rank that sees the flag sees the data.
#include <chrono>
#include <limits>
#include <thread>

#include "team/harness/in_mode.hpp"

namespace brickfield::test {
namespace {

using Word = std::uint64_t;

constexpr std::array comparisons{Compare::equal,         Compare::not_equal, Compare::greater,
                                 Compare::greater_equal, Compare::less,      Compare::less_equal};

/// In the order of `comparisons`.
template <class T>
std::array<bool, 6> verdicts(T variable, T value) {
  return {variable == value, variable != value, variable > value,
          variable >= value, variable < value,  variable <= value};
}

template <class T>
std::vector<T> landmarks() {
  return {std::numeric_limits<T>::min(), static_cast<T>(-1), 1, T{1} << (4 * sizeof(T)), std::numeric_limits<T>::max()};
}

class Signals : public InMode {
 protected:
  static constexpr Index capacity = 100'000;
  static constexpr Index flag = capacity;

  /// Has to bring `bytes` from the buffer to the start of the next rank's inbox, and then make its flag `round`.
  using Send =
      std::function<void(const Symmetric& inbox, const Place& flag, const char* from, Index bytes, Word round)>;

  /// Messages go round the ring with no barrier. Each is checked on arrival, and then acknowledged.
  static void stress(bool has_flag_apart, const Send& send) {
    const Symmetric inbox = symmetric(Bytes(capacity + 8));
    const Symmetric flags = symmetric(Bytes(16));
    const Place arrival = has_flag_apart ? flags.at(8) : inbox.at(flag);
    const Area source = buffer(Bytes(capacity));
    Bytes expected(capacity + 8);
    Random random(1);
    for (Word round = 1; round <= static_cast<Word>(repeats(400, 15)); ++round) {
      const Index bytes = random.between(0, random.one_in(4) ? capacity : 200);
      prepare(source, draw_bytes(100 * round + team().rank(), bytes));
      send(inbox, arrival, source.data, bytes, round);
      wait_until(arrival, Compare::equal, round, when());
      if (streams()) complete();
      const Bytes arrived = Area(inbox).read();
      paste(expected, 0, draw_bytes(100 * round + neighbour(-1), bytes), 0, bytes);
      if (!has_flag_apart) set_value(expected, flag, round);
      expect_same(arrived, expected);

      atomic<Word>(flags, Atomic::add, 1, neighbour(-1));
      team().quiet();
      wait_until(flags, Compare::equal, round);
    }
    meet();
  }

  template <class T>
  static void check_polls() {
    const Symmetric memory = symmetric(Bytes(3 * sizeof(T)));
    for (const T variable : landmarks<T>()) {
      Bytes image(3 * sizeof(T), 0x5a);
      set_value(image, sizeof(T), variable);
      Area(memory).write(image);
      for (const T value : landmarks<T>()) {
        std::array<bool, 6> answers{};
        for (std::size_t k = 0; k < answers.size(); ++k)
          answers[k] = poll<T>(memory.at(sizeof(T)), comparisons[k], value);
        EXPECT_EQ(answers, verdicts(variable, value)) << variable << " against " << value;
      }
    }
  }

  /// Rank 0 is late in sending a byte and a value that ends the wait, whose sign differs from that of the one before.
  template <class T>
  static void check_waits() {
    constexpr T low = std::numeric_limits<T>::min();
    constexpr T high = std::numeric_limits<T>::max();
    const std::array<std::array<T, 3>, 6> before_value_after{
        {{low, 5, 5}, {5, 5, high}, {5, 5, high}, {low, 5, 5}, {high, high, 5}, {high, 5, 5}}};
    Bytes image(6 * 16);
    for (std::size_t k = 0; k < 6; ++k) set_value(image, 16 * k, before_value_after[k][0]);
    const Symmetric memory = symmetric(image);
    const Area seen = buffer(Bytes(6));
    for (Index k = 0; k < 6; ++k) {
      const char mark = 1;
      if (team().rank() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
      for (int rank = 0; team().rank() == 0 && rank < team().size(); ++rank) {
        put(memory.at(16 * k + 8), &mark, 1, rank);
        team().fence();
        atomic(memory.at(16 * k), Atomic::set, before_value_after[k][2], rank);
        team().quiet();
      }
      wait_until<T>(memory.at(16 * k), comparisons[k], before_value_after[k][1], when());
      get(seen.data + k, memory.at(16 * k + 8), 1, team().rank(), when());
      complete();
    }
    expect_same(seen.read(), Bytes(6, 1));
    meet();
  }
};

TEST_P(Signals, ThatSetNeverOvertakeTheirData) {
  stress(false, [](const Symmetric& inbox, const Place& arrival, const char* from, Index bytes, Word round) {
    put_signal(inbox, from, bytes, arrival, round, SignalOp::set, neighbour(1), when());
  });
}

TEST_P(Signals, ThatAddInOtherMemoryNeverOvertakeTheirData) {
  stress(true, [](const Symmetric& inbox, const Place& arrival, const char* from, Index bytes, Word /*round*/) {
    put_signal(inbox, from, bytes, arrival, 1, SignalOp::add, neighbour(1), when());
  });
}

TEST_P(Signals, FencesOrderPutsAndAtomics) {
  const Area decoy = buffer(Bytes(capacity, 0xff));
  stress(true, [&](const Symmetric& inbox, const Place& arrival, const char* from, Index bytes, Word round) {
    put(inbox, decoy.data, bytes, neighbour(1), when());
    team().fence();
    put(inbox, from, bytes, neighbour(1), when());
    team().fence();
    atomic(arrival, Atomic::set, round, neighbour(1), when());
    team().quiet();
  });
}

TEST_P(Signals, FromAllRanksAddUp) {
  constexpr Index lane = 1000;
  const Bytes all = draw_bytes(3, lane * team().size());
  const Symmetric inbox = symmetric(Bytes(all.size()));
  const Symmetric count = symmetric(Bytes(8));
  const Area source = buffer(all);
  const Index own = lane * team().rank();
  for (int rank = 0; rank < team().size(); ++rank) {
    put_signal(inbox.at(own), source.data + own, lane, count, 1, SignalOp::add, rank, when());
  }
  if (!streams()) complete();
  wait_until(count, Compare::equal, team().size(), when());
  complete();
  expect_same(Area(inbox).read(), all);
  meet();
}

TEST_P(Signals, WaitsEndWhenTheirComparisonHolds) {
  check_waits<std::int32_t>();
  check_waits<std::uint32_t>();
  check_waits<std::int64_t>();
  check_waits<Word>();
}

INSTANTIATE_IN_EACH_MODE(Signals);

class Polls : public Signals {};

TEST_P(Polls, AgreeWithTheOperators) {
  check_polls<std::int32_t>();
  check_polls<std::uint32_t>();
  check_polls<std::int64_t>();
  check_polls<Word>();
}

TEST_P(Polls, AloneLetASignalArrive) {
  const Symmetric memory = symmetric(Bytes(16));
  const Word name = team().rank();
  put_signal(memory.at(8), &name, sizeof name, memory, 1, SignalOp::set, neighbour(1));
  while (!poll(memory, Compare::equal, 1)) std::this_thread::yield();
  EXPECT_EQ(value_at<Word>(Area(memory).read(), 8), static_cast<Word>(neighbour(-1)));
  meet();
}

INSTANTIATE_TEST_SUITE_P(Cpu, Polls, testing::Values(Setting{host}));
INSTANTIATE_TEST_SUITE_P(Gpu, Polls, testing::Values(Setting{gpu()}));

}  // namespace
}  // namespace brickfield::test
