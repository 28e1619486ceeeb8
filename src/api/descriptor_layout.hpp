#pragma once

#include <string>

#include "brickfield/descriptor.hpp"

namespace brickfield {

/// How the data of one of a descriptor's two domains lies in its buffer.
struct DomainLayout {
  static DomainLayout forward(const Descriptor& descriptor);
  static DomainLayout backward(const Descriptor& descriptor);

  /// "forward" or "backward".
  const char* name;
  /// Of one transform.
  Indices extents;
  /// The offset first.
  Indices strides;
  Index count;
  Index distance;

  /// The transforms lie along a first axis, unless there is only one.
  Brick brick() const;

  /// Names two entries that share an address, and the repair. Empty if there are none. Throws an `Error` if the layout
  /// reaches too far for any buffer.
  std::string overlap() const;
};

/// The lengths, with the last one halved for a real transform.
Indices backward_extents(Domain domain, Indices lengths);

/// An offset of 0, then strides in C order.
Indices default_strides(const Indices& extents);

/// Throws an `Error` unless both layouts can share a buffer by the rules of the oneAPI specification. A stride or a
/// distance that never moves an index is free.
void check_in_place(Domain domain, const DomainLayout& forward, const DomainLayout& backward);

}  // namespace brickfield
