#pragma once

#include "plan/harness/places.hpp"
#include "plan/pass.hpp"

// What a back end may assume of a pass. Each check throws a `Fault`.
namespace brickfield::test {

/// Each view's pieces cover it once, and the steps and the tile suit the views.
void check_form(const Pass& pass);

/// No tile stores where another loads, so that tiles can run in any order.
void check_tiles_are_independent(const Pass& pass, Addresses sources, Addresses targets);

}  // namespace brickfield::test
