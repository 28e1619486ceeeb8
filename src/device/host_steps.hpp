#pragma once

#include "brickfield/kernel_handle.hpp"

/// `steps/combine.hpp`, compiled for the host.
namespace brickfield::host_steps {

#define BF_INLINE inline
#include "steps/combine.hpp"
#undef BF_INLINE

}  // namespace brickfield::host_steps
