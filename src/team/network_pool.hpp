#pragma once

#include <memory>

#include "brickfield/symmetric.hpp"

namespace brickfield {

/// The heap that was lent for this GPU, or null.
const NetworkHeap* network_heap(Device device);

/// Reserves a range of this rank's heap for as long as the result lives, and returns where it begins. Ranks need not
/// agree.
std::shared_ptr<Index> reserve_in_network_heap(Index bytes);

}  // namespace brickfield
