#include "layout/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "layout/box_index.hpp"
#include "layout/brick.hpp"
#include "layout/strides.hpp"

namespace brickfield {
namespace {

using Part = Layout::Part;

std::string name_of(int rank, int brick) { return fmt::format("rank {}, brick {}", rank, brick); }

/// A box as the caller numbers it.
std::string show(const Layout& layout, const Box& box) {
  return to_string(box.relative_to(Box{layout.origin, Indices(layout.origin.size())}.extents()));
}

void check_inside(const Layout& layout, const Part& part) {
  for (int a = 0; a < part.box.axes(); ++a) {
    if (part.box.lower[a] >= 0 && part.box.upper[a] <= layout.shape[a]) continue;
    throw Error(fmt::format("Field: {} is {}, which lies outside {} on axis {}. Upper bounds are exclusive.",
                            name_of(part.rank, part.brick), show(layout, part.box), show(layout, Box::of(layout.shape)),
                            a));
  }
}

[[noreturn]] void refuse_overlap(const Layout& layout, const Part& a, const Part& b) {
  throw Error(fmt::format(
      "Field: bricks overlap in {}: {} is {} and {} is {}. Upper bounds are exclusive; leave ghost cells out of a "
      "brick, or declare replicas.",
      show(layout, intersect(a.box, b.box)), name_of(a.rank, a.brick), show(layout, a.box), name_of(b.rank, b.brick),
      show(layout, b.box)));
}

/// Gives each index to the first brick that holds it.
void assign_owners(Layout& layout, const std::vector<Part>& parts) {
  const BoxIndex index = BoxIndex::of(parts);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    std::vector<Box> own{part.box};
    for (const int earlier : index.find(part.box)) {
      if (static_cast<std::size_t>(earlier) >= i || own.empty()) break;
      if (!layout.replicas) refuse_overlap(layout, parts[earlier], part);
      std::vector<Box> rest;
      for (const Box& box : own) {
        const Box& taken = parts[earlier].box;
        if (overlap(box, taken)) layout.copies.push_back({intersect(box, taken), part.rank, part.brick});
        for (Box& left : subtract(box, taken)) rest.push_back(std::move(left));
      }
      own = std::move(rest);
    }
    for (Box& box : own) layout.owned.push_back({std::move(box), part.rank, part.brick});
  }
}

/// Narrows the shape down to a box that no brick touches.
Box find_gap(const Layout& layout) {
  const BoxIndex index = BoxIndex::of(layout.owned);
  const auto has_gap = [&](const Box& box) {
    Index covered = 0;
    index.each(box, [&](int i) { covered += intersect(box, layout.owned[i].box).volume(); });
    return covered < box.volume();
  };
  Box gap = Box::of(layout.shape);
  for (std::vector<int> hits = index.find(gap); !hits.empty(); hits = index.find(gap)) {
    const std::vector<Box> rest = subtract(gap, layout.owned[hits[hits.size() / 2]].box);
    gap = *std::find_if(rest.begin(), rest.end(), has_gap);
  }
  return gap;
}

void check_covered(const Layout& layout) {
  Index covered = 0;
  for (const Part& part : layout.owned) covered += part.box.volume();
  if (covered == product(layout.shape)) return;
  throw Error(
      fmt::format("Field: no brick holds {}: the bricks cover {} of the {} elements of {}. Upper bounds are exclusive.",
                  show(layout, find_gap(layout)), covered, product(layout.shape), show(layout, Box::of(layout.shape))));
}

}  // namespace

std::string fingerprint(const Layout& layout) {
  std::size_t hash = 0;
  for (const Layout::Part& part : layout.owned) {
    const Brick& brick = layout.brick_of(part);
    for (const Indices* values : {&brick.lower, &brick.upper, &brick.strides}) {
      for (const Index value : *values) hash = (hash * 1000003 + static_cast<std::size_t>(value)) * 31 + part.rank;
    }
  }
  return fmt::format("shape {} in {}layout {:x}", to_string(layout.shape), layout.planar ? "planar " : "", hash);
}

void check_shape(const Indices& shape, const Indices& origin) {
  if (shape.empty() || shape.size() > max_axes) {
    throw Error(fmt::format("Field: the shape has {} axes; it needs 1 to {}.", shape.size(), max_axes));
  }
  if (!origin.empty() && origin.size() != shape.size()) {
    throw Error(fmt::format("Field: the origin {} has {} values, but the shape {} has {} axes.", to_string(origin),
                            origin.size(), to_string(shape), shape.size()));
  }
  double count = 1;
  for (std::size_t a = 0; a < shape.size(); ++a) {
    if (shape[a] < 0) throw Error(fmt::format("Field: the shape has a negative extent, {}, on axis {}.", shape[a], a));
    if (!origin.empty() && (origin[a] < -max_elements || origin[a] > max_elements)) {
      throw Error(fmt::format("Field: the origin is {} on axis {}; the limit is 2^56.", origin[a], a));
    }
    count *= std::max(1.0, static_cast<double>(shape[a]));
  }
  if (count > static_cast<double>(max_elements)) {
    throw Error(fmt::format("Field: the shape {} has {:.3g} elements; the limit is 2^56.", to_string(shape), count));
  }
}

Layout::Layout(Indices shape, std::vector<std::vector<Brick>> bricks, const FieldOptions& options)
    : shape(std::move(shape)),
      origin(options.origin),
      replicas(options.replicas),
      planar(options.planar),
      bricks(std::move(bricks)) {
  check_shape(this->shape, origin);
  origin.resize(this->shape.size());
  std::vector<Part> parts;
  for (int rank = 0; rank < std::ssize(this->bricks); ++rank) {
    for (int i = 0; i < std::ssize(this->bricks[rank]); ++i) {
      Brick& brick = this->bricks[rank][i];
      brick = completed(std::move(brick), origin.size(), "Field: " + name_of(rank, i));
      const Part part{Box{brick.lower, brick.upper}.relative_to(origin), rank, i};
      if (part.box.empty()) continue;
      check_inside(*this, part);
      parts.push_back(part);
    }
  }
  assign_owners(*this, parts);
  check_covered(*this);
}

std::string Layout::aliasing() const {
  for (int rank = 0; rank < std::ssize(bricks); ++rank) {
    for (int i = 0; i < std::ssize(bricks[rank]); ++i) {
      const Brick& brick = bricks[rank][i];
      const std::optional<Indices> step = find_alias(brick.shape(), brick.strides);
      if (!step) continue;
      const std::string which = fmt::format("{} has shape {} and strides {}", name_of(rank, i),
                                            to_string(brick.shape()), to_string(brick.strides));
      if (*step == Indices(step->size())) return which + ", too tangled to prove that no two elements share an address";
      Indices first = brick.lower;
      Indices second = brick.lower;
      for (std::size_t a = 0; a < first.size(); ++a) ((*step)[a] < 0 ? first : second)[a] += std::abs((*step)[a]);
      return fmt::format("{}, so elements {} and {} share an address", which, to_string(first), to_string(second));
    }
  }
  return {};
}

std::vector<int> Layout::order() const {
  const auto largest = std::max_element(owned.begin(), owned.end(),
                                        [](const Part& a, const Part& b) { return a.box.volume() < b.box.volume(); });
  if (largest == owned.end()) return c_order(shape.size());
  const Brick& brick = brick_of(*largest);
  // Equal strides come from extents of 1, and keep their C order.
  return memory_order(Indices(shape.size(), 2), brick.strides);
}

}  // namespace brickfield
