#pragma once

#include <stdexcept>

#include "harness/case.hpp"

namespace bench {

/// A case for a library that takes one batch axis. With batches on both sides of the transformed axes, the library is
/// called once for each index of the outer one.
struct Batches {
  Index count = 1;        ///< The transforms in a call.
  Index stride = 1;       ///< Of the last transformed axis.
  Both<Index> distances;  ///< Elements from one transform of a call to the next.
  Index calls = 1;
  Both<Index> call_bytes;  ///< From one call's data to the next.

  explicit Batches(const Case& job) {
    const int first = job.axes.front();
    const int last = job.axes.back();
    if (last - first + 1 != std::ssize(job.axes)) throw std::runtime_error("its transformed axes must be neighbours");
    const Both<Grid> grids = job.grids();
    const Index outer = product({job.shape.begin(), job.shape.begin() + first});
    const Both<Index> block{product(grids.signal.shape) / outer, product(grids.spectrum.shape) / outer};
    stride = packed_strides(job.shape)[last];
    count = stride == 1 ? outer : stride;
    calls = stride == 1 ? 1 : outer;
    distances = stride == 1 ? block : Both<Index>{1, 1};
    call_bytes = {block.signal * bf::size_of(grids.signal.type), block.spectrum * bf::size_of(grids.spectrum.type)};
  }

  /// A function that makes each `call(source, target)`.
  template <class Call>
  auto loop(const Case& job, const Both<void*>& buffers, Call call) const {
    return [call, calls = calls, source = static_cast<char*>(job.source(buffers)),
            target = static_cast<char*>(job.target(buffers)), source_step = job.source(call_bytes),
            target_step = job.target(call_bytes)] {
      for (Index i = 0; i < calls; ++i) call(source + i * source_step, target + i * target_step);
    };
  }
};

}  // namespace bench
