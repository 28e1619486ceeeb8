#include "io/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace brickfield::io {

std::optional<Index> Header::end() const {
  Index bytes = element.bytes();
  for (const Index extent : shape) {
    if (__builtin_mul_overflow(bytes, std::max<Index>(extent, 1), &bytes)) return std::nullopt;
  }
  if (__builtin_add_overflow(bytes, data_offset, &bytes)) return std::nullopt;
  return std::ranges::count(shape, 0) > 0 ? data_offset : bytes;
}

std::vector<std::size_t> slowest_first(std::size_t axes, Order order) {
  std::vector<std::size_t> list(axes);
  std::iota(list.begin(), list.end(), 0);
  if (order == Order::fortran) std::ranges::reverse(list);
  return list;
}

Indices packed_strides(const Indices& shape, Order order) {
  const std::vector<std::size_t> axes = slowest_first(shape.size(), order);
  Indices strides(shape.size(), 1);
  for (std::size_t i = axes.size(); i > 1; --i) {
    strides[axes[i - 2]] = strides[axes[i - 1]] * std::max<Index>(shape[axes[i - 1]], 1);
  }
  return strides;
}

std::string to_tuple(const Indices& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

}  // namespace brickfield::io
