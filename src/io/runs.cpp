#include "io/runs.hpp"

#include <algorithm>
#include <vector>

namespace brickfield::io {
namespace {

struct Loop {
  Index extent;
  Index file_stride;
  Index buffer_stride;
  Index index = 0;
};

/// Moves `run` to the next turn of the loops, the last fastest. False after the last turn.
bool advance(std::vector<Loop>& loops, Run& run) {
  for (std::size_t i = loops.size(); i-- > 0;) {
    Loop& loop = loops[i];
    const bool wraps = loop.index + 1 == loop.extent;
    const Index step = wraps ? -loop.index : 1;
    loop.index += step;
    run.in_file += step * loop.file_stride;
    run.in_buffer += step * loop.buffer_stride;
    if (!wraps) return true;
  }
  return false;
}

}  // namespace

void for_each_run(const Indices& shape, Order order, const Brick& brick, Index longest,
                  const std::function<void(const Run&)>& visit) {
  const Indices file_strides = packed_strides(shape, order);
  Run run{.in_buffer = brick.offset.value_or(0), .length = 1};
  std::vector<Loop> loops;
  for (const std::size_t axis : slowest_first(shape.size(), order)) {
    const Index extent = std::min(brick.upper[axis], shape[axis]) - brick.lower[axis];
    if (extent <= 0) return;
    run.in_file += brick.lower[axis] * file_strides[axis];
    if (extent > 1) loops.push_back({extent, file_strides[axis], brick.strides[axis]});
  }
  while (!loops.empty() && loops.back().file_stride == run.length && loops.back().buffer_stride == run.length) {
    run.length *= loops.back().extent;
    loops.pop_back();
  }
  for (bool more = true; more; more = advance(loops, run)) {
    for (Index done = 0; done < run.length; done += longest) {
      visit({run.in_file + done, run.in_buffer + done, std::min(longest, run.length - done)});
    }
  }
}

}  // namespace brickfield::io
