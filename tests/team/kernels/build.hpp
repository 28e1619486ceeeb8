#pragma once

#include "brickfield/symmetric.hpp"

// What differs between the builds with and without a network library.
namespace brickfield::test {

/// Collective over the world; call it once.
void start_network();

KernelHandle handle_of(const Symmetric& memory);

}  // namespace brickfield::test
