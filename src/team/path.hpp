#pragma once

#include <algorithm>

#include "device/mover.hpp"

namespace brickfield {

/// Calls `move(local offset, remote offset, part)` for parts of at most `most` bytes.
template <class Move>
void in_parts(const Runs& runs, Index most, const Move& move) {
  const Index width = std::min(runs.bytes, most);
  const Index height = most / width;
  for (Index row = 0; row < runs.count; row += height) {
    for (Index column = 0; column < runs.bytes; column += width) {
      move(row * runs.local_stride + column, row * runs.remote_stride + column,
           Runs{std::min(height, runs.count - row), std::min(width, runs.bytes - column), runs.remote_stride,
                runs.local_stride});
    }
  }
}

/// A way to other ranks' parts of one piece of symmetric memory. Arguments have been checked.
class Path {
 public:
  virtual ~Path() = default;

  virtual void put(int rank, Index offset, const void* from, const Runs& runs, When when) = 0;
  virtual void get(void* to, int rank, Index offset, const Runs& runs, When when) = 0;
  virtual std::uint64_t atomic(int rank, Index offset, const AtomicCall& call, When when) = 0;

  /// Completes what was begun for one rank, or for all if it is -1: on a stream if `when` has one, and otherwise
  /// without.
  virtual void complete(int rank, When when) = 0;
};

/// MPI's path to host memory.
class Window : public Path {
 public:
  /// Makes other ranks' updates show in this rank's memory.
  virtual void refresh() = 0;

  /// Collective. `MPI_Finalize` closes those that are still open.
  virtual void close() = 0;
};

}  // namespace brickfield
