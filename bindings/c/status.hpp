#pragma once

#include <stdexcept>

#include "brickfield.h"

namespace brickfield::c {

/// A fault in the arguments of a C function. Its message is put behind the function's name.
struct BadArgument : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Records the exception that is being handled as this thread's last error.
bf_status failure(const char* call) noexcept;

/// Runs the body of the C function `call`, and lets no exception out.
template <class Work>
bf_status guarded(const char* call, const Work& work) noexcept {
  try {
    work();
    return BF_SUCCESS;
  } catch (...) {
    return failure(call);
  }
}

}  // namespace brickfield::c
