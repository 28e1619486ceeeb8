#pragma once

#include "device/mover.hpp"

namespace brickfield {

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

  /// Collective. A window that is destroyed without it stays until MPI ends.
  virtual void close() = 0;
};

}  // namespace brickfield
