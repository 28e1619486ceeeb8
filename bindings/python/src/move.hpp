#pragma once

#include "bind.hpp"

namespace brickfield::python {

/// Elements of one shape, which lie with any strides in symmetric memory and in a local array, as the library's runs.
class Move {
 public:
  /// Strides count bytes. `offset` and `address` are those of the first element.
  Move(const Indices& shape, Index itemsize, Index offset, const Indices& remote_strides, Address address,
       const Indices& local_strides);

  void put(const Symmetric& to, int rank, When when) const;
  void get(const Symmetric& from, int rank, When when) const;
  void put_signal(const Symmetric& to, Place signal, std::uint64_t value, SignalOp op, int rank, When when) const;

 private:
  struct Loop {
    Index count;
    Index remote_stride;
    Index local_stride;
  };

  template <class Call>
  void walk(std::size_t level, Index offset, Address address, const Call& call) const;

  Index offset_;
  Address address_;
  Runs runs_;
  /// Each of their iterations moves `runs_`.
  std::vector<Loop> loops_;
};

}  // namespace brickfield::python
