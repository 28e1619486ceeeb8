#pragma once

#include "brickfield/brick.hpp"
#include "io/header.hpp"

namespace brickfield::io {

/// The host brick that one of `ranks` processes reads or writes of an array stored in `order`, and packed as it is.
///
/// The bricks tile the shape. They are slabs of the slowest axis, unless that is too short to share out evenly: then
/// faster axes are cut, as long as the runs in the file stay long enough to repay a system call each.
Brick share_of(const Indices& shape, Order order, int rank, int ranks);

}  // namespace brickfield::io
