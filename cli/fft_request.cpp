#include "fft_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "brickfield/error.hpp"
#include "io/header.hpp"

namespace brickfield::cli {
namespace {

/// Without `--axes`, `--shape` names the last axes, and without either all are transformed.
std::vector<int> default_axes(const FftRequest& request, const Indices& shape) {
  if (request.lengths.size() > shape.size()) {
    throw Error(fmt::format("--shape: {} lengths are too many for an array of shape {}.", request.lengths.size(),
                            io::to_tuple(shape)));
  }
  std::vector<int> axes(request.lengths.empty() ? shape.size() : request.lengths.size());
  std::iota(axes.begin(), axes.end(), static_cast<int>(shape.size() - axes.size()));
  return axes;
}

std::vector<int> resolve_axes(const FftRequest& request, const Indices& shape) {
  if (shape.empty()) throw Error("the input is a single number, with no axis to transform.");
  if (request.axes.empty()) return default_axes(request, shape);
  const int count = static_cast<int>(shape.size());
  std::vector<int> axes;
  for (const int given : request.axes) {
    if (given < -count || given >= count) {
      throw Error(fmt::format("--axes: an array of shape {} has no axis {}.", io::to_tuple(shape), given));
    }
    const int axis = given < 0 ? given + count : given;
    if (std::ranges::count(axes, axis) > 0) throw Error(fmt::format("--axes: axis {} is listed twice.", axis));
    axes.push_back(axis);
  }
  if (!request.lengths.empty() && request.lengths.size() != axes.size()) {
    throw Error(
        fmt::format("--shape: needs one length for each of --axes: {}, not {}.", axes.size(), request.lengths.size()));
  }
  return axes;
}

Indices signal_shape(const FftRequest& request, const std::vector<int>& axes, Indices shape) {
  for (std::size_t i = 0; i < request.lengths.size(); ++i) {
    const Index length = request.lengths[i];
    if (length == -1) continue;
    if (length < 1) throw Error(fmt::format("--shape: a length is at least 1, or -1 for the input's, not {}.", length));
    shape[axes[i]] = length;
  }
  for (const int axis : axes) {
    if (shape[axis] == 0) throw Error(fmt::format("axis {} has length 0, so it cannot be transformed.", axis));
  }
  if (request.real && request.inverse && request.lengths.empty()) {
    Index& halved = shape[axes.back()];
    halved = std::max<Index>(2 * (halved - 1), 1);
  }
  if (!io::Header{.shape = shape, .element = {.complex = true}}.end()) {
    throw Error(fmt::format("--shape: an array of shape {} is impossibly large.", io::to_tuple(shape)));
  }
  return shape;
}

double scale_of(const FftRequest& request, const std::vector<int>& axes, const Indices& shape) {
  double points = 1;
  for (const int axis : axes) points *= static_cast<double>(shape[axis]);
  if (request.norm == "ortho") return 1 / std::sqrt(points);
  return request.norm == (request.inverse ? "backward" : "forward") ? 1 / points : 1;
}

}  // namespace

FftProblem resolve(const FftRequest& request, const ArrayKind& input) {
  if (request.real && !request.inverse && is_complex(input.type)) {
    throw Error("--real: the input is complex. Leave out --real, or add --inverse if it is half a spectrum.");
  }
  const std::vector<int> axes = resolve_axes(request, input.shape);
  const Indices shape = signal_shape(request, axes, input.shape);
  Indices spectrum_shape = shape;
  if (request.real) spectrum_shape[axes.back()] = (shape[axes.back()] / 2) + 1;
  return {.signal = {shape, request.real ? real_of(input.type) : complex_of(input.type)},
          .spectrum = {spectrum_shape, complex_of(input.type)},
          .axes = axes,
          .scale = scale_of(request, axes, shape)};
}

}  // namespace brickfield::cli
