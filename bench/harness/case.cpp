#include "harness/case.hpp"

#include <fmt/format.h>

#include <functional>
#include <numeric>

namespace bench {

Case Case::plain() const {
  Case job = *this;
  job.type = bf::computed_as(type);
  job.planar = false;
  job.arrays = 1;
  return job;
}

int Case::halved_axis() const {
  return *(axes.rbegin() + (std::find(kinds.rbegin(), kinds.rend(), bf::Kind::dft) - kinds.rbegin()));
}

bf::Kind Case::directed_kind(std::size_t i) const {
  using bf::Kind;
  for (const auto& [second, third] : {std::pair{Kind::dct2, Kind::dct3}, std::pair{Kind::dst2, Kind::dst3}}) {
    if (backward && kinds[i] == second) return third;
    if (backward && kinds[i] == third) return second;
  }
  return kinds[i];
}

Both<Grid> Case::grids() const {
  const Grid signal{shape, type, planar && !is_real()};
  if (!is_halved()) return {signal, signal};
  Indices halved = shape;
  halved[halved_axis()] = shape[halved_axis()] / 2 + 1;
  return {signal, {halved, bf::complex_of(type), planar}};
}

Indices Case::lengths() const {
  Indices extents(axes.size());
  std::transform(axes.begin(), axes.end(), extents.begin(), [&](int axis) { return shape[axis]; });
  return extents;
}

std::string Case::name() const {
  std::string text = fmt::format("{}:{}", fmt::join(shape, "x"), bf::name_of(type));
  if (axes.size() != shape.size()) text += fmt::format(":axes={}", fmt::join(axes, ","));
  if (!has_one_kind()) {
    for (std::size_t i = 0; i < kinds.size(); ++i)
      text += fmt::format("{}{}", i == 0 ? ":kinds=" : ",", name_of(kinds[i]));
  } else if (has_real_kind()) {
    text += fmt::format(":{}", name_of(kinds[0]));
  }
  if (layout != Layout::whole) text += fmt::format(":{}", name_of(layout));
  if (planar) text += ":planar";
  if (arrays != 1) text += fmt::format(":arrays={}", arrays);
  if (reproducible) text += ":reproducible";
  return text;
}

Index product(const Indices& extents) {
  return std::accumulate(extents.begin(), extents.end(), Index{1}, std::multiplies{});
}

Indices packed_strides(const Indices& shape) {
  Indices strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), Index{1}, std::multiplies{});
  return strides;
}

}  // namespace bench
