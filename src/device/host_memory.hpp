#pragma once

#include <memory>

#include "brickfield/type.hpp"

namespace brickfield {

/// Zeroed whole pages, huge ones where the system has them. Throws an `Error` if it refuses.
std::shared_ptr<void> allocate_pages(Index bytes);

/// Maps a file that processes share, or anonymous memory for a `descriptor` of -1.
std::shared_ptr<void> map_pages(int descriptor, Index bytes);

}  // namespace brickfield
