#pragma once

#include "api/harness/scoped_variable.hpp"

namespace brickfield::test {

/// Plans committed while it lives use one of `simd_targets()`.
class SimdChoice : ScopedVariable {
 public:
  explicit SimdChoice(const std::string& target) : ScopedVariable("BRICKFIELD_SIMD", target) {}
};

}  // namespace brickfield::test
