#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "brickfield/team.hpp"

// Destructors never communicate, so what ranks can only give up together waits for a later collective call.
namespace brickfield {

/// A number that names one collective allocation, the same on all ranks and never 0. Collective.
std::uint64_t new_identity(const Team& team);

/// Keeps `release`, and all that it holds, until each of the `holders` processes has dropped its result for this
/// identity. They then all call it within one `reclaim`, so it may communicate among them.
std::shared_ptr<void> hold_until_all_drop(std::uint64_t identity, int holders, std::function<void()> release);

/// Releases all that is dropped by all of its holders, if they are in this team. Collective.
void reclaim(const Team& team);

}  // namespace brickfield
