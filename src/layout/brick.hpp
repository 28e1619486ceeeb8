#pragma once

#include <string>

#include "brickfield/brick.hpp"

namespace brickfield {

/// The most elements in a field or a buffer. Their bytes, padded for any transform, still fit an `Index`.
inline constexpr Index max_elements = Index{1} << 56;

/// The brick with its defaults filled in. Throws an `Error` that begins with `name` if it is malformed.
Brick completed(Brick brick, std::size_t axes, const std::string& name);

/// The lowest position of a completed brick, ghosts included.
Index lowest_position(const Brick& brick);

}  // namespace brickfield
