#include "support/kinds.hpp"

#include <algorithm>

#include "support/lines.hpp"

namespace brickfield::test {
namespace {

Kind kind_at(const std::vector<Kind>& kinds, std::size_t place) { return kinds.empty() ? Kind::dft : kinds[place]; }

}  // namespace

std::vector<Kind> all_kinds() {
  std::vector<Kind> kinds;
  for (int number = 0; number <= static_cast<int>(Kind::whole); ++number) kinds.push_back(static_cast<Kind>(number));
  return kinds;
}

std::vector<Kind> real_kinds() {
  std::vector<Kind> kinds = all_kinds();
  std::erase_if(kinds, [](Kind kind) { return !is_real_kind(kind); });
  return kinds;
}

std::vector<int> axes_of_kind(const std::vector<int>& axes, const std::vector<Kind>& kinds, Kind kind) {
  std::vector<int> found;
  for (std::size_t place = 0; place < axes.size(); ++place) {
    if (kind_at(kinds, place) == kind) found.push_back(axes[place]);
  }
  return found;
}

Values real_kind(const Values& values, const Indices& shape, int axis, Kind kind, Direction direction, Method method) {
  return map_lines(values, shape, axis, shape[axis], line_transform(kind, direction, shape[axis], method));
}

// A real kind commutes with the transforms of other axes, so all are applied on the input's side of the DFTs.
Values reference(const Values& source, const Indices& shape, const std::vector<int>& axes,
                 const std::vector<Kind>& kinds, Type type, Direction direction) {
  const std::vector<int> fourier = axes_of_kind(axes, kinds, Kind::dft);
  Values values = source;
  const auto apply_dfts = [&](Direction when) {
    if (when == direction && !fourier.empty()) values = reference(values, shape, fourier, type, direction);
  };
  apply_dfts(Direction::backward);
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    if (is_real_kind(kinds[place])) values = real_kind(values, shape, axes[place], kinds[place], direction);
  }
  if (!is_complex(type)) {
    for (Complex& value : values) value = value.real();
  }
  apply_dfts(Direction::forward);
  return values;
}

Indices spectrum_shape(const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds, Type type) {
  const std::vector<int> fourier = axes_of_kind(axes, kinds, Kind::dft);
  return fourier.empty() ? shape : spectrum_shape(shape, fourier, type);
}

Type spectrum_type(const std::vector<Kind>& kinds, Type type, std::optional<Type> given) {
  return given.value_or(kinds.empty() || std::ranges::count(kinds, Kind::dft) > 0 ? complex_of(type) : type);
}

Index transform_size(const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds) {
  Index size = 1;
  for (std::size_t place = 0; place < axes.size(); ++place)
    size *= logical_size(kind_at(kinds, place), shape[axes[place]]);
  return size;
}

}  // namespace brickfield::test
