#pragma once

#include <stdexcept>

namespace brickfield::test {

/// A schedule breaks one of the rules that `plan/pass.hpp` and `plan/schedule.hpp` state.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Fault(otherwise);
}

}  // namespace brickfield::test
