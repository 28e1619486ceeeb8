// Puts and gets against images of all ranks' memory, which each rank keeps for itself.
#include "api/harness/transforms.hpp"
#include "team/harness/in_mode.hpp"

namespace brickfield::test {
namespace {

/// One put or get, and what its local buffer holds beforehand.
struct Move {
  Runs runs;
  Index remote_offset = 0;
  Index local_offset = 0;
  Bytes local{};
};

/// A move within `room` bytes from `start`.
Move draw_move(Random& random, Index start, Index room) {
  const Index count = random.one_in(2) ? 1 : random.between(0, std::min<Index>(room, 9));
  const Index stride = room / std::max<Index>(count, 1);
  const Index bytes =
      random.one_in(3) ? stride : random.between(0, random.one_in(2) ? stride : std::min<Index>(stride, 16));
  const Runs runs{count, bytes, random.one_in(3) ? bytes : stride, bytes + random.pick<Index>({0, 1, 24})};
  const Index span = count == 0 ? 0 : (count - 1) * runs.remote_stride + bytes;
  Move move{runs, start + random.between(0, room - span), random.between(0, 17)};
  move.local = draw_bytes(random, move.local_offset + count * runs.local_stride + 16);
  return move;
}

class Moves : public InMode {
 protected:
  /// A part for each rank, of which some are empty.
  static std::vector<Bytes> draw_parts(Random& random) {
    std::vector<Bytes> parts(team().size());
    for (Bytes& part : parts) part = draw_bytes(random, team().size() * random.pick<Index>({0, 1, 64, 1000, 70'001}));
    return parts;
  }

  static void apply_put(const Move& move, Bytes& part) {
    for (Index run = 0; run < move.runs.count; ++run) {
      paste(part, move.remote_offset + run * move.runs.remote_stride, move.local,
            move.local_offset + run * move.runs.local_stride, move.runs.bytes);
    }
  }

  /// Spoils the source as soon as the mode allows.
  static void put_and_spoil(const Symmetric& memory, const Move& move, int rank) {
    const Area source = buffer(Bytes(move.local.size()));
    prepare(source, move.local);
    const Place to = memory.at(move.remote_offset);
    const char* const from = source.data + move.local_offset;
    move.runs.count == 1 ? put(to, from, move.runs.bytes, rank, when()) : put(to, from, move.runs, rank, when());
    complete();
    expect_same(source.read(), move.local);
    source.write(Bytes(move.local.size()));
  }

  static void expect_get(const Symmetric& memory, Move move, int rank, const Bytes& part) {
    const Area target = buffer(Bytes(move.local.size()));
    prepare(target, move.local);
    char* const to = target.data + move.local_offset;
    const Place from = memory.at(move.remote_offset);
    move.runs.count == 1 ? get(to, from, move.runs.bytes, rank, when()) : get(to, from, move.runs, rank, when());
    complete();
    for (Index run = 0; run < move.runs.count; ++run) {
      paste(move.local, move.local_offset + run * move.runs.local_stride, part,
            move.remote_offset + run * move.runs.remote_stride, move.runs.bytes);
    }
    expect_same(target.read(), move.local);
  }
};

TEST_P(Moves, PutsFromAllToAllChangeOnlyTheirRuns) {
  for_each_seed(repeats(15, 4), [](Seed seed) {
    Random random(seed);
    std::vector<Bytes> parts = draw_parts(random);
    const Symmetric memory = symmetric(parts[team().rank()]);
    for (int from = 0; from < team().size(); ++from) {
      for (int to = 0; to < team().size(); ++to) {
        const Index lane = std::ssize(parts[to]) / team().size();
        const Move move = draw_move(random, from * lane, lane);
        apply_put(move, parts[to]);
        if (from == team().rank()) put_and_spoil(memory, move, to);
      }
    }
    meet();
    expect_same(Area(memory).read(), parts[team().rank()]);
    return true;
  });
}

TEST_P(Moves, GetsFromAllChangeOnlyTheirRuns) {
  for_each_seed(repeats(15, 4), [](Seed seed) {
    Random random(seed);
    const std::vector<Bytes> parts = draw_parts(random);
    const Symmetric memory = symmetric(parts[team().rank()]);
    Random own(random.bits() + team().rank());
    for (int rank = 0; rank < team().size(); ++rank) {
      expect_get(memory, draw_move(own, 0, std::ssize(parts[rank])), rank, parts[rank]);
    }
    meet();
    expect_same(Area(memory).read(), parts[team().rank()]);
    return true;
  });
}

TEST_P(Moves, OfMegabytesAndOfThousandsOfRunsGoThereAndBack) {
  constexpr Index size = 2'600'000;
  for (const Runs& runs :
       {Runs{1, size - 9, size - 9, size - 9}, Runs{2, 1'200'001, 1'300'000, 1'200'004}, Runs{3000, 701, 800, 704}}) {
    const auto move_of = [&](int rank) { return Move{runs, 5, 3, draw_bytes(rank, size)}; };
    const auto part_after = [&](int writer) {
      Bytes part(size, 0xa5);
      apply_put(move_of(writer), part);
      return part;
    };
    const Symmetric memory = symmetric(Bytes(size, 0xa5));
    put_and_spoil(memory, move_of(team().rank()), neighbour(1));
    meet();
    expect_same(Area(memory).read(), part_after(neighbour(-1)));
    expect_get(memory, move_of(-1), neighbour(1), part_after(team().rank()));
    meet();
  }
}

TEST_P(Moves, ManyAreUnderWayAtOnce) {
  const Index count = repeats(500, 40);
  constexpr Index bytes = 24;
  const Symmetric inbox = symmetric(Bytes(count * bytes));
  const Symmetric shelf = symmetric(draw_bytes(100 + team().rank(), count * bytes));
  const Area source = buffer(draw_bytes(team().rank(), count * bytes));
  const Area target = buffer(Bytes(count * bytes));
  for (Index at = 0; at < count * bytes; at += bytes) {
    put(inbox.at(at), source.data + at, bytes, neighbour(1), when());
    get(target.data + at, shelf.at(at), bytes, neighbour(1), when());
  }
  meet();
  expect_same(Area(inbox).read(), draw_bytes(neighbour(-1), count * bytes));
  expect_same(target.read(), draw_bytes(100 + neighbour(1), count * bytes));
}

TEST(LongMoves, KeepTheirEndsAtEveryAlignment) {
  constexpr Index longest = (Index{32} << 20) + 70;
  Bytes local(longest + 64);
  for (std::size_t i = 0; i < local.size(); ++i) local[i] = static_cast<Bytes::value_type>(i % 251 + 1);
  for (const auto& [offset, bytes] :
       {std::pair<Index, Index>{0, longest - 6}, {20, longest - 2}, {3, longest - 2}, {8, longest}}) {
    Bytes expected(local.size());
    const Symmetric memory = symmetric_with(Team::self(), expected, host);
    put(memory.at(offset), local.data() + 5, bytes, 0);
    paste(expected, offset, local, 5, bytes);
    expect_same(Area(memory).read(), expected);

    Bytes fetched(local.size());
    get(fetched.data() + offset, memory.at(offset), bytes, 0);
    expect_same(fetched, expected);
  }
}

INSTANTIATE_IN_EACH_MODE(Moves);
INSTANTIATE_TEST_SUITE_P(GpuAndHost, Moves,
                         testing::Values(Setting{gpu(), When::Mode::now, host},
                                         Setting{gpu(), When::Mode::nonblocking, host},
                                         Setting{gpu(), When::Mode::on_stream, pinned}));

}  // namespace
}  // namespace brickfield::test
