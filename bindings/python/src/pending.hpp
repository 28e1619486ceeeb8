#pragma once

#include "bind.hpp"

// Keeps alive what unfinished operations use. The GIL has to be held.
namespace brickfield::python {

/// Call it once the operation has begun.
void hold_until_quiet(const Team& team, const nb::object& used);

/// Runs `Team::quiet` or `barrier` without the GIL, and then lets go of what was held before.
void complete(const Team& team, void (Team::*call)() const);

}  // namespace brickfield::python
