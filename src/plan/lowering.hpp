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

/// Reserves room for a packed box of each array at the end of a buffer that so far holds `bytes`.
Piece packed_piece(const Journey& journey, const Box& box, Type type, const Buffer& buffer, Index& bytes);

/// The transforms of one share of a stage.
Job job_of(const Route& route, const Stage& stage, const Share& share, View source, View target);

/// Appends a job's passes in the journey's direction, for one array after the other.
void add_job(const Journey& journey, Job job, const Machine& machine, Schedule& schedule);

/// Appends the part of the journey that falls to the machine's rank.
void lower(const Journey& journey, const Machine& machine, Schedule& schedule);

}  // namespace brickfield
