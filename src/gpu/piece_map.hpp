#pragma once

#include "plan/view.hpp"

namespace brickfield::gpu_kernel {

/// Where the pieces begin along an axis, in increasing order.
Indices lower_bounds(const View& view, int axis);

/// The offset that index 0 would have in a piece.
Index origin_of(const Piece& piece);

/// The table by which a kernel finds an element of a view in several pieces; `kernel/memory.hpp` describes it. It ends
/// with the pieces, whose buffers' addresses are still to be filled in. Empty for a view in one piece.
Indices piece_map(const View& view);

/// Its entries. Throws an `Error` if the pieces' bounds are so irregular that it would take more than 1 GiB.
Index piece_map_size(const View& view);

}  // namespace brickfield::gpu_kernel
