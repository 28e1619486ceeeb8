#pragma once

#include <cstdint>

namespace brickfield::test {

/// How often any thread has called `operator new`. Linking this function replaces the operator in the whole program.
std::int64_t allocations();

}  // namespace brickfield::test
