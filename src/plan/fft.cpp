#include "plan/fft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "layout/strides.hpp"
#include "plan/direct.hpp"
#include "plan/scheme.hpp"

namespace brickfield {
namespace {

/// A packed brick for a box that is counted from `origin`.
Brick packed_brick(const Box& box, const Indices& origin, const std::vector<int>& order, Device device) {
  const Box placed = box.relative_to(Box{origin, Indices(origin.size())}.extents());
  return {
      .lower = placed.lower, .upper = placed.upper, .strides = packed_strides(box.extents(), order), .device = device};
}

/// Whether the output can have a brick for each brick of the input.
bool can_mirror(const FftProblem& problem) {
  const Axes axes = problem.roles();
  const Layout& input = *problem.input;
  const auto spans = [&](int axis) {
    return axis < 0 || std::ranges::all_of(
                           input.owned, [&](const auto& part) { return part.box.extent(axis) == input.shape[axis]; });
  };
  return !input.replicas && spans(axes.real) && std::ranges::all_of(axes.whole, spans);
}

/// The output's brick in the place of one of the input. In place, it keeps the rows where they are if they have room.
Brick mirrored(const FftProblem& problem, const Brick& brick, const Indices& origin, const std::vector<int>& order) {
  const int axis = problem.roles().real;
  Box box = brick.size() == 0 ? Box::of(Indices(origin.size()))
                              : Box{brick.lower, brick.upper}.relative_to(problem.input->origin);
  if (axis >= 0 && brick.size() > 0) box.upper[axis] = box.upper[axis] / 2 + 1;
  Brick packed = packed_brick(box, origin, order, brick.device);
  if (!problem.in_place || brick.size() == 0) return packed;

  Brick same = brick;
  same.lower = packed.lower;
  same.upper = packed.upper;
  if (axis < 0) return same;
  same.ghosts_lower = same.ghosts_upper = {};
  bool even = brick.strides[axis] == 1 && brick.offset.value_or(0) % 2 == 0;
  same.offset = brick.offset.value_or(0) / 2;
  for (int a = 0; a < box.axes(); ++a) {
    even = even && (a == axis || brick.strides[a] % 2 == 0);
    if (a != axis) same.strides[a] /= 2;
  }
  return even && brick.buffer_size() > 0 && !find_alias(same.shape(), same.strides) ? same : packed;
}

bool same_places(const Piece& a, const Piece& b, int real_axis, Index real_bytes) {
  if (a.buffer.rank != b.buffer.rank || a.buffer.index != b.buffer.index || a.offset != b.offset) return false;
  for (int axis = 0; axis < a.box.axes(); ++axis) {
    const bool same = axis == real_axis
                          ? a.strides[axis] == real_bytes && b.strides[axis] == 2 * real_bytes
                          : a.box.lower[axis] == b.box.lower[axis] && a.box.upper[axis] == b.box.upper[axis] &&
                                (a.box.extent(axis) == 1 || a.strides[axis] == b.strides[axis]);
    if (!same) return false;
  }
  return true;
}

/// Copies each replicated element from its owner to its other bricks.
void fill_replicas(const Layout& layout, Type type, int arrays, const Machine& machine, Schedule& schedule) {
  const Side owners = Side::of(layout, layout.owned, type, Space::target);
  const Side copies = Side::of(layout, layout.copies, type, Space::target);
  const Type computed = computed_as(type);
  Route route{.stages = {{owners.shares(), computed, computed}, {{}, computed, computed}}, .order = layout.order()};
  for (const Piece& piece : copies.view.pieces) route.stages[1].shares.push_back({piece.box, copies.worker(piece)});
  lower({.route = route, .source = owners, .target = copies, .arrays = arrays, .fills_replicas = true}, machine,
        schedule);
}

/// Whether a worker would write one box of the target while it still has another of the source to read.
bool overtakes(const Route& route) {
  const std::vector<Share>& shares = route.stages[0].shares;
  const auto same_worker = [](const Share& a, const Share& b) { return a.worker == b.worker; };
  return route.stages.size() == 1 && std::adjacent_find(shares.begin(), shares.end(), same_worker) != shares.end();
}

}  // namespace

Axes FftProblem::roles() const {
  Axes roles{.transformed = {}, .kinds = std::vector(input->shape.size(), Kind::none), .in_order = reproducible};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Kind kind = roles.kinds[axes[i]] = kinds.empty() ? Kind::dft : kinds[i];
    if (kind != Kind::none) (kind == Kind::whole ? roles.whole : roles.transformed).push_back(axes[i]);
    if (kind == Kind::dft && !is_complex(type)) roles.real = axes[i];
  }
  if (std::erase(roles.transformed, roles.real) > 0) roles.transformed.push_back(roles.real);
  return roles;
}

Type FftProblem::output_type() const { return stored_output.value_or(roles().real >= 0 ? complex_of(type) : type); }

Indices output_shape(const FftProblem& problem) {
  Indices shape = problem.input->shape;
  if (const int axis = problem.roles().real; axis >= 0) shape[axis] = shape[axis] / 2 + 1;
  return shape;
}

Layout choose_output(const FftProblem& problem) {
  const Layout& input = *problem.input;
  Indices origin = input.origin;
  const Axes axes = problem.roles();
  for (const int axis : axes.transformed) origin[axis] = 0;
  const std::vector<int> order = input.order();
  std::vector<std::vector<Brick>> bricks(input.bricks.size());

  Route route;
  bool stays = input.owned.empty();
  if (!stays) {
    Side source = Side::of(input, input.owned, problem.type, Space::source);
    route = find_route(source, nullptr, axes);
    Side target = source;
    stays = route.stages.size() == 1 || find_split_route(source, target, axes);
  }
  if (stays && (can_mirror(problem) || input.owned.empty())) {
    for (std::size_t rank = 0; rank < bricks.size(); ++rank) {
      for (const Brick& brick : input.bricks[rank]) bricks[rank].push_back(mirrored(problem, brick, origin, order));
    }
  } else {
    const Stage& last = route.stages.back();
    std::map<Worker, std::vector<Box>> boxes;
    for (const Share& share : last.shares) boxes[share.worker].push_back(route.box(last, share, last.after));
    for (const Worker& worker : workers_of(input, nullptr)) {
      for (const Box& box : boxes.try_emplace(worker, 1, Box::of(Indices(origin.size()))).first->second) {
        bricks[worker.rank].push_back(packed_brick(box, origin, order, worker.device));
      }
    }
  }
  return {output_shape(problem), std::move(bricks), {.origin = origin, .planar = input.planar}};
}

int cut_whole_axis(const FftProblem& problem, const Layout& output) {
  for (const int axis : problem.roles().whole) {
    if (!is_whole(Side::of(output, output.owned, problem.output_type(), Space::target).shares(), output.shape, axis))
      return axis;
  }
  return -1;
}

bool keeps_places(const FftProblem& problem) {
  if (!problem.in_place || !can_mirror(problem) || problem.output->replicas) return false;
  const View input = Side::of(*problem.input, problem.input->owned, problem.type, Space::source).view;
  const View output = Side::of(*problem.output, problem.output->owned, problem.output_type(), Space::target).view;
  const int real_axis = problem.roles().real;
  return input.encoding == output.encoding &&
         std::equal(
             input.pieces.begin(), input.pieces.end(), output.pieces.begin(), output.pieces.end(),
             [&](const Piece& a, const Piece& b) { return same_places(a, b, real_axis, size_of(problem.type)); });
}

Schedule plan_fft(const FftProblem& problem, bool inverse, double scale, const Machine& machine, Reach reach) {
  Schedule schedule;
  for (const auto& [device, engine] : machine.engines) {
    if (engine.has_doubles || real_of(problem.type) != f64) continue;
    throw Error(fmt::format("{} has no double precision, which {} needs. Use single precision, or another device.",
                            to_string(device), name_of(problem.type)));
  }
  if (problem.input->owned.empty()) return schedule;
  const Axes axes = problem.roles();
  for (const int axis : axes.transformed) {
    if (problem.input->shape[axis] == 1) scale *= gain_of_one_point(axes.kinds[axis], inverse);
  }
  Side input = Side::of(*problem.input, problem.input->owned, problem.type, inverse ? Space::target : Space::source);
  Side output =
      Side::of(*problem.output, problem.output->owned, problem.output_type(), inverse ? Space::source : Space::target);
  Side& source = inverse ? output : input;
  Side& target = inverse ? input : output;

  std::optional<Route> route = find_split_route(source, target, axes);
  if (!route) {
    // A route is found from the real side, if there is one.
    const bool reverses = inverse && (axes.real >= 0 || axes.in_order);
    route = reverses ? find_route(target, &source, axes).reversed() : find_route(source, &target, axes);
  }
  Sharing sharing = Sharing::none;
  if (problem.in_place) sharing = keeps_places(problem) ? Sharing::same_places : Sharing::any;
  if (sharing == Sharing::any && overtakes(*route)) {
    route->stages.push_back({target.shares(), target.view.type, target.view.type});
  }
  const Journey journey{*route, source, target, inverse, scale, sharing, problem.arrays};
  schedule.is_direct = reach != Reach::own && lower_directly(journey, machine, reach == Reach::all_arrays, schedule);
  if (!schedule.is_direct) lower(journey, machine, schedule);
  if (!target.layout->copies.empty()) {
    fill_replicas(*target.layout, inverse ? problem.type : problem.output_type(), problem.arrays, machine, schedule);
  }
  return schedule;
}

}  // namespace brickfield
