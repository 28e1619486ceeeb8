#pragma once

#include "brickfield/plan.hpp"

namespace brickfield::c {

/// Makes room for the lists of a plan's runs, so that none of them allocates on this thread.
void reserve_lists(const Plan& plan, int arrays);

}  // namespace brickfield::c
