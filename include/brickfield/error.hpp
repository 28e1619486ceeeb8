#pragma once

#include <stdexcept>

/// Marks a name that the shared library exports.
#define BRICKFIELD_API __attribute__((visibility("default")))

namespace brickfield {

/// What every call throws when it cannot do what was asked. The message says what was wrong, and where.
///
/// A collective call throws the same message on every rank of its team, except that running a plan checks only locally.
class BRICKFIELD_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace brickfield
