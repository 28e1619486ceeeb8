#include "support/tiling.hpp"

#include <algorithm>

#include "support/addressing.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

using Bricks = std::vector<std::vector<Brick>>;

/// Part `part` of `parts` nearly equal ones along an axis.
Brick share(Brick box, int axis, int part, int parts) {
  const Index lower = box.lower[axis];
  const Index extent = box.upper[axis] - lower;
  box.lower[axis] = lower + extent * part / parts;
  box.upper[axis] = lower + extent * (part + 1) / parts;
  return box;
}

/// Ranks in C order over a grid of `rows` rows on two axes. One row gives slabs.
Bricks cut_regularly(const Brick& whole, int ranks, int rows, int row_axis, int column_axis) {
  const int columns = ranks / rows;
  Bricks bricks(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    bricks[rank] = {share(share(whole, row_axis, rank / columns, rows), column_axis, rank % columns, columns)};
  }
  return bricks;
}

int draw_divisor(Random& random, int number) {
  std::vector<int> divisors;
  for (int divisor = 2; divisor < number; ++divisor) {
    if (number % divisor == 0) divisors.push_back(divisor);
  }
  return divisors.empty() ? number : random.pick(divisors);
}

/// Cuts pieces in two again and again, now and then at an edge to leave an empty one, and deals them to any rank.
Bricks cut_irregularly(Random& random, const Brick& whole, int ranks, const std::vector<int>& axes) {
  std::vector<Brick> pieces{whole};
  for (Index cuts = random.between(1, 2 * Index{ranks} + 4); cuts > 0; --cuts) {
    Brick& piece = pieces[random.below(pieces.size())];
    const int axis = random.pick(axes);
    const Index margin = piece.upper[axis] - piece.lower[axis] > 1 && !random.one_in(8) ? 1 : 0;
    Brick rest = piece;
    piece.upper[axis] = rest.lower[axis] = random.between(piece.lower[axis] + margin, piece.upper[axis] - margin);
    pieces.push_back(rest);
  }
  random.shuffle(pieces);
  Bricks bricks(ranks);
  for (const Brick& piece : pieces) bricks[random.below(ranks)].push_back(piece);
  return bricks;
}

Bricks cut(Random& random, const Brick& whole, int ranks, const std::vector<int>& axes) {
  const int style = axes.empty() ? 0 : random.below(8);
  if (style == 0) {
    Bricks bricks(ranks);
    bricks[random.below(ranks)] = {whole};
    return bricks;
  }
  if (style <= 2) return cut_regularly(whole, ranks, 1, axes.front(), axes.front());
  if (style == 3) return cut_regularly(whole, ranks, draw_divisor(random, ranks), axes.front(), axes.back());
  return cut_irregularly(random, whole, ranks, axes);
}

/// Makes bricks overlap: as nodal boxes that share their upper faces, or as copies of the whole array.
void replicate(Random& random, const Brick& whole, Bricks& bricks) {
  const bool nodal = !random.one_in(3);
  for (std::vector<Brick>& own : bricks) {
    if (!nodal) {
      own.insert(own.begin() + random.below(own.size() + 1), whole);
      continue;
    }
    for (Brick& brick : own) {
      for (std::size_t axis = 0; axis < brick.upper.size(); ++axis) {
        brick.upper[axis] = std::min(brick.upper[axis] + 1, whole.upper[axis]);
      }
    }
  }
}

}  // namespace

Tiling draw_tiling(Random& random, const Indices& shape, int ranks, const std::vector<int>& uncut_axes) {
  Tiling tiling{.shape = shape, .origin = draw_origin(random, shape.size()), .replicas = random.one_in(6)};
  Brick whole{.lower = tiling.origin, .upper = tiling.origin};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) whole.upper[axis] += shape[axis];

  std::vector<int> axes = random.permutation(shape.size());
  for (const int axis : uncut_axes) std::erase(axes, axis);
  tiling.bricks = cut(random, whole, ranks, axes);
  if (tiling.replicas) replicate(random, whole, tiling.bricks);
  return tiling;
}

std::vector<int> count_holders(const Tiling& tiling) {
  std::vector<int> holders(volume(tiling.shape));
  for (const std::vector<Brick>& own : tiling.bricks) {
    for (const Brick& brick : own) {
      for_each_element(brick, tiling.shape, tiling.origin, [&](Index, Index flat) { ++holders.at(flat); });
    }
  }
  return holders;
}

bool keeps_whole(const Tiling& tiling, int axis) {
  const auto spans = [&](const Brick& brick) {
    return volume(extents(brick)) == 0 || extents(brick)[axis] == tiling.shape[axis];
  };
  return std::ranges::all_of(tiling.bricks, [&](const auto& own) { return std::ranges::all_of(own, spans); });
}

}  // namespace brickfield::test
