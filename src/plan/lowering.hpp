#pragma once

#include "plan/job.hpp"
#include "plan/route.hpp"
#include "plan/schedule.hpp"

namespace brickfield {

/// One run along a route.
struct Journey {
  const Route& route;
  const Side& source;
  const Side& target;
  bool inverse = false;
  double scale = 1;
  Sharing sharing = Sharing::none;
  int arrays = 1;
  /// Whether the target's pieces may overlap. The last stage then has one share for each, in their order.
  bool fills_replicas = false;
};

/// Appends the part of the journey that falls to the machine's rank.
void lower(const Journey& journey, const Machine& machine, Schedule& schedule);

}  // namespace brickfield
