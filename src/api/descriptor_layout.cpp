#include "api/descriptor_layout.hpp"

#include <fmt/format.h>

#include <cmath>

#include "layout/box.hpp"
#include "layout/brick.hpp"
#include "layout/strides.hpp"

namespace brickfield {
namespace {

std::string show(const DomainLayout& layout) {
  std::string text = fmt::format("{} strides {}", layout.name, to_string(layout.strides));
  if (layout.count > 1) text += fmt::format(" and distance {}", layout.distance);
  return text;
}

/// `index` is one of `layout.brick()`.
std::string show_entry(const DomainLayout& layout, const Indices& index) {
  if (layout.count == 1) return "entry " + to_string(index);
  return fmt::format("entry {} of transform {}", to_string(Indices(index.begin() + 1, index.end())), index[0]);
}

void check_reach(const DomainLayout& layout, const Brick& brick) {
  double reach = std::abs(static_cast<double>(layout.strides[0]));
  for (std::size_t a = 0; a < brick.upper.size(); ++a) {
    reach += static_cast<double>(brick.upper[a]) * std::abs(static_cast<double>(brick.strides[a]));
  }
  if (reach <= static_cast<double>(max_elements)) return;
  throw Error(fmt::format("the {} span {:.3g} elements; the limit is 2^56.", show(layout), reach));
}

/// Of the axes of one transform that have several entries.
int fastest_axis(const DomainLayout& layout) {
  return memory_order(layout.extents, Indices(layout.strides.begin() + 1, layout.strides.end())).back();
}

}  // namespace

DomainLayout DomainLayout::forward(const Descriptor& descriptor) {
  return {"forward", descriptor.lengths(), descriptor.forward_strides(), descriptor.number_of_transforms(),
          descriptor.forward_distance()};
}

DomainLayout DomainLayout::backward(const Descriptor& descriptor) {
  return {"backward", backward_extents(descriptor.domain(), descriptor.lengths()), descriptor.backward_strides(),
          descriptor.number_of_transforms(), descriptor.backward_distance()};
}

Brick DomainLayout::brick() const {
  Brick brick{.upper = extents, .strides = Indices(strides.begin() + 1, strides.end()), .offset = strides[0]};
  if (count > 1) {
    brick.upper.insert(brick.upper.begin(), count);
    brick.strides.insert(brick.strides.begin(), distance);
  }
  brick.lower.resize(brick.upper.size());
  return brick;
}

std::string DomainLayout::overlap() const {
  const Brick all = brick();
  check_reach(*this, all);
  if (count > 1 && distance == 0) {
    return fmt::format("the {0} distance is 0, so the {1} transforms overlap. Call set_{0}_distance.", name, count);
  }
  const std::optional<Indices> step = find_alias(all.upper, all.strides);
  if (!step) return {};
  const std::string given = fmt::format("with the {} over extents {}", show(*this), to_string(extents));
  if (*step == all.lower) {
    return given + ", entries are too tangled to prove that none overlap. Let each stride clear the smaller ones.";
  }
  Indices first = all.lower;
  Indices second = all.lower;
  for (std::size_t a = 0; a < first.size(); ++a) ((*step)[a] < 0 ? first : second)[a] = std::abs((*step)[a]);
  return fmt::format("{}, {} and {} overlap at index {}. Give each entry an index of its own; the offset comes first.",
                     given, show_entry(*this, first), show_entry(*this, second), all.position(first));
}

Indices backward_extents(Domain domain, Indices lengths) {
  if (domain == Domain::real) lengths.back() = lengths.back() / 2 + 1;
  return lengths;
}

Indices default_strides(const Indices& extents) {
  Indices strides = packed_strides(extents, c_order(extents.size()));
  strides.insert(strides.begin(), 0);
  return strides;
}

void check_in_place(Domain domain, const DomainLayout& forward, const DomainLayout& backward) {
  const auto refuse = [&](const std::string& reason) {
    throw Error(
        fmt::format("the {} and the {} are impossible in place: {}. Change them, or set Placement::out_of_place.",
                    show(forward), show(backward), reason));
  };
  const bool is_real = domain == Domain::real;
  const auto require = [&](const std::string& what, Index in_forward, Index in_backward) {
    if (in_forward == (is_real ? 2 : 1) * in_backward) return;
    refuse(fmt::format("the forward {}, {}, has to {} the backward one, {}", what, in_forward,
                       is_real ? "be twice" : "equal", in_backward));
  };
  require("offset", forward.strides[0], backward.strides[0]);
  for (std::size_t a = 0; a + (is_real ? 1 : 0) < forward.extents.size(); ++a) {
    if (forward.extents[a] > 1)
      require(fmt::format("stride of axis {}", a), forward.strides[a + 1], backward.strides[a + 1]);
  }
  if (forward.count > 1) require("distance", forward.distance, backward.distance);
  if (fastest_axis(forward) != fastest_axis(backward)) {
    refuse(fmt::format("the smallest stride has to be on one axis, but is on axis {} forward and on axis {} backward",
                       fastest_axis(forward), fastest_axis(backward)));
  }
}

}  // namespace brickfield
