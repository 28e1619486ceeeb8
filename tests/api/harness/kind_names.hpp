#pragma once

#include <ostream>

#include "brickfield/kind.hpp"

namespace brickfield {

/// Lets GoogleTest name a case after its kind.
inline void PrintTo(Kind kind, std::ostream* out) { *out << name_of(kind); }

}  // namespace brickfield
