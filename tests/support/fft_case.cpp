#include "support/fft_case.hpp"

#include <algorithm>

#include "support/addressing.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

Tiling draw_stored_tiling(Random& random, const Indices& shape, const std::vector<int>& uncut_axes,
                          const CaseOptions& options) {
  Tiling tiling = draw_tiling(random, shape, options.ranks, uncut_axes);
  draw_storage(random, tiling, options.devices);
  return tiling;
}

/// Strides under which the halved axis is contiguous and holds `row` elements, and the others follow in C order.
Indices row_strides(const Brick& brick, int axis, Index row) {
  Indices others = extents(brick);
  others[axis] = 1;
  Indices strides = packed_strides(others);
  for (Index& stride : strides) stride *= row;
  strides[axis] = 1;
  return strides;
}

/// Real rows along `axis`, each padded to cover exactly its half spectrum.
void draw_padded_rows(Random& random, const Indices& shape, int axis, std::vector<int> uncut_axes,
                      const CaseOptions& options, FftCase& drawn) {
  const Index entries = shape[axis] / 2 + 1;
  uncut_axes.push_back(axis);
  drawn.input = draw_tiling(random, shape, options.ranks, uncut_axes);
  Tiling output = drawn.input;
  output.shape[axis] = entries;
  for (int rank = 0; rank < options.ranks; ++rank) {
    for (std::size_t k = 0; k < output.bricks[rank].size(); ++k) {
      Brick& real = drawn.input.bricks[rank][k];
      Brick& complex = output.bricks[rank][k];
      complex.upper[axis] = complex.lower[axis] + entries;
      complex.strides = row_strides(complex, axis, entries);
      real.strides = row_strides(real, axis, 2 * entries);
      real.device = complex.device = random.pick(options.devices);
    }
  }
  drawn.output = output;
}

void share_devices(const Tiling& input, Tiling& output) {
  for (std::size_t rank = 0; rank < input.bricks.size(); ++rank) {
    const std::size_t shared = std::min(input.bricks[rank].size(), output.bricks[rank].size());
    for (std::size_t k = 0; k < shared; ++k) output.bricks[rank][k].device = input.bricks[rank][k].device;
  }
}

double draw_scale(Random& random, Index size) {
  return random.one_in(2) ? 1 : random.pick<double>({1 / static_cast<double>(size), 0.3, -2.5});
}

}  // namespace

FftCase draw_case(Random& random, const Indices& shape, const CaseOptions& options) {
  FftCase drawn{.input = {.shape = shape},
                .type = options.type,
                .axes = draw_axes(random, shape.size()),
                .in_place = options.in_place};
  const std::vector<int> axes = resolve_axes(drawn.axes, shape.size());
  if (options.kinds) drawn.kinds = draw_kinds(random, shape, axes);
  drawn.forward_scale = draw_scale(random, transform_size(shape, axes, drawn.kinds));
  drawn.backward_scale = draw_scale(random, transform_size(shape, axes, drawn.kinds));
  draw_layouts(random, drawn, options);
  return drawn;
}

void draw_layouts(Random& random, FftCase& fft, const CaseOptions& options) {
  const Indices shape = fft.input.shape;
  const std::vector<int> axes = resolve_axes(fft.axes, shape.size());
  const std::vector<int> fourier = axes_of_kind(axes, fft.kinds, Kind::dft);
  const std::vector<int> whole = axes_of_kind(axes, fft.kinds, Kind::whole);
  fft.output.reset();
  if (!random.one_in(4)) {
    fft.input = draw_stored_tiling(random, shape, {}, options);
    if (!random.one_in(3)) {
      fft.output = draw_stored_tiling(random, spectrum_shape(shape, axes, fft.kinds, fft.type), whole, options);
      if (fft.in_place) share_devices(fft.input, *fft.output);
    }
  } else if (is_complex(fft.type) || fourier.empty()) {
    fft.input = draw_stored_tiling(random, shape, whole, options);
    fft.output = fft.input;
  } else {
    draw_padded_rows(random, shape, fourier.back(), whole, options, fft);
  }
  if (!options.planar) return;
  fft.input.planar = random.one_in(2);
  if (fft.output) fft.output->planar = random.one_in(2);
}

}  // namespace brickfield::test
