#include "support/fft_case.hpp"

#include <algorithm>

#include "support/addressing.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

Tiling draw_stored_tiling(Random& random, const Indices& shape, const CaseOptions& options) {
  Tiling tiling = draw_tiling(random, shape, options.ranks);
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
void draw_padded_rows(Random& random, const Indices& shape, int axis, const CaseOptions& options, FftCase& drawn) {
  const Index entries = shape[axis] / 2 + 1;
  drawn.input = draw_tiling(random, shape, options.ranks, axis);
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
  FftCase drawn{.type = options.type, .axes = draw_axes(random, shape.size()), .in_place = options.in_place};
  const std::vector<int> axes = resolve_axes(drawn.axes, shape.size());
  drawn.forward_scale = draw_scale(random, transform_size(shape, axes));
  drawn.backward_scale = draw_scale(random, transform_size(shape, axes));

  const bool matching = random.one_in(4);
  if (matching && !is_complex(options.type)) {
    draw_padded_rows(random, shape, axes.back(), options, drawn);
    return drawn;
  }
  drawn.input = draw_stored_tiling(random, shape, options);
  if (matching) {
    drawn.output = drawn.input;
  } else if (!random.one_in(3)) {
    Tiling output = draw_stored_tiling(random, spectrum_shape(shape, axes, options.type), options);
    if (options.in_place) share_devices(drawn.input, output);
    drawn.output = output;
  }
  return drawn;
}

}  // namespace brickfield::test
