// Lines that no tile holds and no split shortens: real ones, and those with a large prime factor.

#include <algorithm>

#include "plan/cost.hpp"
#include "plan/job.hpp"

namespace brickfield {
namespace {

/// A reproducible engine takes a line in one piece up to this many points, whatever the size of its caches.
constexpr Index longest_short_line = 16400;

View cropped(const View& view, int axis, Index extent) { return view.along(axis, 0, 1, extent); }

/// Real elements as half as many complex ones, if each pair along the axis is adjacent and in one piece.
std::optional<View> as_pairs(View view, int axis) {
  if (view.extents[axis] < 4 || !view.is_contiguous(axis)) return std::nullopt;
  for (Piece& piece : view.pieces) {
    if (piece.box.lower[axis] % 2 != 0 || piece.box.upper[axis] % 2 != 0) return std::nullopt;
    piece.box.lower[axis] /= 2;
    piece.box.upper[axis] /= 2;
    piece.strides[axis] *= 2;
  }
  view.extents[axis] /= 2;
  view.type = complex_of(view.type);
  return view;
}

/// Whether most SIMD lanes would idle, with one line in each.
bool has_few_lines(const Job& job, int axis, const Engine& engine) {
  return 2 * product(job.source.extents) / job.source.extents[axis] < engine.lanes(job.source.type);
}

}  // namespace

Job JobPlanner::along(const Job& job, int axis, View source, View target, bool inverse) {
  return {.device = job.device,
          .source = std::move(source),
          .target = std::move(target),
          .axes = {axis},
          .inverse = inverse,
          .may_use_source = true};
}

Pass JobPlanner::pointwise(const Job& job, View source, View target, std::optional<Multiply> multiply, double scale) {
  return {.device = job.device,
          .source = std::move(source),
          .target = std::move(target),
          .multiply = multiply,
          .inverse = job.inverse,
          .scale = scale};
}

bool JobPlanner::is_short(Index points, Type type) const {
  return points <= longest_short_line && fits(engine_, complex_of(type), points, true);
}

/// A tile is the work of one thread, so a long line that is nearly alone is better shared out.
bool JobPlanner::is_alone(const Job& job, int axis) const {
  return has_few_lines(job, axis, engine_) && job.source.bytes() > engine_.tile_bytes / 2;
}

bool JobPlanner::is_long(const Job& job, int axis) const {
  if (job.kind(axis) != Kind::dft) return is_long_kind(job, axis);
  if (!engine_.reproducible) return is_long_prime(job, axis);
  return !is_short(choose_recipe(job.source.extents[axis], job.source.type, engine_).footprint(), job.source.type);
}

bool JobPlanner::is_long_real(const Job& job) const {
  if (job.real_axis < 0) return false;
  const Index length = std::max(job.source.extents[job.real_axis], job.target.extents[job.real_axis]);
  const Type type = complex_of(job.source.type);
  if (length == 1 || !fits(engine_, type, packed_length(length) + 1, true)) return true;
  const Index points = choose_recipe(packed_length(length), type, engine_).footprint() + 1;
  return engine_.reproducible ? !is_short(points, type)
                              : is_alone(job, job.real_axis) || !fits(engine_, type, points, true);
}

bool JobPlanner::is_long_prime(const Job& job, int axis) const {
  const Type type = complex_of(job.source.type);
  const Recipe recipe = choose_recipe(job.source.extents[axis], type, engine_);
  if (recipe.chirp == 1 || job.twiddle) return false;
  // A CPU can keep the lanes busy along a contiguous prime.
  const bool is_along =
      !engine_.is_gpu && recipe.chirp == recipe.length && job.source.order().back() == axis && job.real_axis < 0;
  if (is_along && fits(engine_, type, 2 * recipe.padded, false)) return false;
  const bool alone = recipe.length / recipe.chirp < engine_.lanes(type) / 2 && has_few_lines(job, axis, engine_);
  return alone || !fits(engine_, type, std::max(recipe.chirp, recipe.padded), true);
}

/// Takes one axis before the others, or after them.
void JobPlanner::add_apart(const Job& job, int axis, bool first) {
  Job line = job;
  Job rest = job;
  const bool is_real = axis == job.real_axis;
  line.axes = is_real ? std::vector<int>{} : std::vector{axis};
  std::erase(rest.axes, axis);
  (is_real ? rest : line).real_axis = -1;

  Job& early = first ? line : rest;
  Job& late = first ? rest : line;
  const View& side = job.tile_side();
  const bool in_target = job.sharing == Sharing::none && job.may_keep_in_target();
  early.target = late.source = in_target ? job.target : borrow(side.type, side.extents, side.order());
  early.scale = 1;
  early.sharing = Sharing::none;
  late.sharing = in_target ? Sharing::same_places : Sharing::none;
  early.may_use_target = late.may_use_source = true;
  add(early);
  add(late);
}

void JobPlanner::add_long_line(const Job& job, int axis) {
  if (job.kind(axis) != Kind::dft) return add_long_kind(job, axis);
  if (axis == job.real_axis) {
    const std::optional<View> pairs = as_pairs(job.inverse ? job.target : job.source, axis);
    return pairs && !engine_.reproducible ? add_packed_real(job, *pairs) : add_widened_real(job);
  }
  const Index length = job.source.extents[axis];
  Index high = 1;
  for (const Index factor : engine_.reproducible ? divisors(length) : Indices{}) {
    if (factor * factor <= length &&
        is_short(choose_recipe(factor, job.source.type, engine_).footprint(), job.source.type))
      high = factor;
  }
  return high > 1 ? add_in_two_digits(job, axis, high) : add_bluestein(job, axis);
}

/// The four-step method, with a twiddle whose rounding does not depend on any tile.
void JobPlanner::add_in_two_digits(const Job& job, int axis, Index high) {
  const View between = borrow(job.source.type, job.source.extents, job.source.order());
  Job early = along(job, axis, job.source, between, job.inverse);
  early.source.split(axis, high, true);
  early.target.split(axis, high, true);
  early.may_use_source = false;
  Job late = along(job, between.axes(), early.target, job.target, job.inverse);
  late.target.split(axis, high, false);
  late.scale = job.scale;
  late.may_use_target = job.may_use_target;
  add(early);
  emit(pointwise(job, between, between, Multiply{Multiply::Kind::twiddle, axis, high}));
  add(late);
}

void JobPlanner::add_packed_real(const Job& job, const View& packed) {
  const int axis = job.real_axis;
  const Multiply mirror{Multiply::Kind::mirror, axis, 2 * packed.extents[axis]};
  // The mirror step can work in place, along contiguous lines.
  const View& halves = job.inverse ? job.source : job.target;
  const bool is_free = job.sharing == Sharing::none && (job.inverse ? job.may_use_source : job.may_use_target);
  const bool in_place = is_free && halves.pieces.size() == 1 && halves.encoding.is_plain() &&
                        halves.is_contiguous(axis) && halves.order().back() == axis;
  const View spectrum =
      in_place ? cropped(halves, axis, packed.extents[axis]) : borrow(packed.type, packed.extents, packed.order());
  Job half = along(job, axis, job.inverse ? spectrum : packed, job.inverse ? packed : spectrum, job.inverse);
  half.scale = job.scale;
  half.may_use_source = job.inverse;
  half.may_use_target = !job.inverse || job.may_use_target;
  if (job.inverse) {
    const bool in_pieces = job.source.pieces.size() > 1 || !job.source.encoding.is_plain();
    const View whole = in_pieces ? borrow(packed.type, job.source.extents, packed.order()) : job.source;
    if (in_pieces) emit(pointwise(job, job.source, whole, std::nullopt));
    emit(pointwise(job, whole, spectrum, mirror));
  }
  add(half);
  if (!job.inverse) emit(pointwise(job, spectrum, job.target, mirror));
}

void JobPlanner::add_widened_real(const Job& job) {
  const int axis = job.real_axis;
  const View& reals = job.inverse ? job.target : job.source;
  const Index length = reals.extents[axis];
  const View before = borrow(complex_of(reals.type), reals.extents, reals.order());
  const View after = borrow(complex_of(reals.type), reals.extents, reals.order());
  // Going back, the result is the real part of the half spectrum's transform, with its inner entries doubled.
  const Multiply weights{Multiply::Kind::hermitian, axis, length};
  emit(pointwise(job, job.source, before, job.inverse ? std::optional(weights) : std::nullopt));
  add(along(job, axis, before, after, job.inverse));
  emit(pointwise(job, cropped(after, axis, job.target.extents[axis]), job.target, std::nullopt, job.scale));
}

void JobPlanner::add_bluestein(const Job& job, int axis) {
  const Type type = job.source.type;
  const Index length = job.source.extents[axis];
  const Indices extents = with_extent(job.source.extents, axis, choose_padding(length, type, engine_));
  const View signal = borrow(type, extents, job.source.order());
  const View spectrum = borrow(type, extents, job.source.order());
  const Multiply chirp{Multiply::Kind::chirp, axis, length};
  emit(pointwise(job, job.source, signal, chirp));
  add(along(job, axis, signal, spectrum, false));
  emit(pointwise(job, spectrum, spectrum, Multiply{Multiply::Kind::chirp_spectrum, axis, length}));
  add(along(job, axis, spectrum, signal, true));
  emit(pointwise(job, cropped(signal, axis, length), job.target, chirp, job.scale));
}

}  // namespace brickfield
