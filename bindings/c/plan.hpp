#pragma once

#include "brickfield/plan.hpp"

namespace brickfield::c {

/// Makes room for the work areas of a plan's runs, so that none of them allocates on this thread.
void reserve_areas(const Plan& plan);

}  // namespace brickfield::c
