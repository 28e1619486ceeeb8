#include "support/shapes.hpp"

#include <numeric>

#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

Index draw_extent(Random& random, Index most) {
  Index extent = 0;
  switch (random.below(8)) {
    case 0:
      extent = random.between(1, 2);
      break;
    case 1:
      extent = random.pick<Index>({4, 8, 16, 32, 64, 128, 256});
      break;
    case 2:
      extent = random.pick<Index>({7, 11, 13, 17, 19, 23, 34, 37, 67, 101});
      break;
    case 3:
      extent = random.pick<Index>({18, 20, 24, 30, 36, 45, 48, 60, 77, 90, 144, 180});
      break;
    case 4:
      extent = random.between(1, most);
      break;
    default:
      extent = random.between(3, 16);
  }
  return extent <= most ? extent : random.between(1, most);
}

}  // namespace

Indices draw_shape(Random& random, Index max_size) {
  Indices shape(random.pick<int>({1, 2, 2, 2, 3, 3, 3, 3, 4, 5}));
  for (Index& extent : shape) {
    extent = draw_extent(random, max_size);
    max_size /= extent;
  }
  random.shuffle(shape);
  return shape;
}

Indices draw_origin(Random& random, std::size_t axes) {
  Indices origin(axes);
  if (random.one_in(2)) return origin;
  for (Index& lowest : origin) {
    lowest = random.one_in(8) ? random.pick<Index>({-5'000'000'001, 7'000'000'003}) : random.between(-20, 20);
  }
  return origin;
}

std::optional<std::vector<int>> draw_axes(Random& random, std::size_t count) {
  if (random.one_in(3)) return std::nullopt;
  std::vector<int> axes = random.permutation(count);
  axes.resize(1 + random.below(count));
  for (int& axis : axes) {
    if (random.one_in(4)) axis -= static_cast<int>(count);
  }
  return axes;
}

std::vector<int> resolve_axes(const std::optional<std::vector<int>>& axes, std::size_t count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> resolved = axes.value_or(all);
  for (int& axis : resolved) {
    if (axis < 0) axis += static_cast<int>(count);
  }
  return resolved;
}

std::vector<Kind> draw_kinds(Random& random, const Indices& shape, const std::vector<int>& axes) {
  std::vector<Kind> kinds;
  for (const int axis : axes) {
    const Kind kind = random.one_in(5) ? Kind::dft : random.pick(all_kinds());
    kinds.push_back(is_defined(kind, shape[axis]) ? kind : Kind::dft);
  }
  return kinds;
}

}  // namespace brickfield::test
