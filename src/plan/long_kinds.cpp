// Lines of a real kind that no tile holds: their weaves become passes of their own, around a complex job.

#include "plan/cost.hpp"
#include "plan/job.hpp"
#include "plan/scheme.hpp"

namespace brickfield {
namespace {

/// Complex entries that are neighbours along the axis, as twice as many real numbers.
View as_numbers(View view, int axis) {
  Piece& piece = view.pieces.front();
  view.type = real_of(view.type);
  piece.box.upper[axis] = view.extents[axis] *= 2;
  piece.strides[axis] /= 2;
  return view;
}

}  // namespace

bool JobPlanner::is_long_kind(const Job& job, int axis) const {
  const Type type = job.tile_side().type;
  const Scheme scheme(job.kind(axis), job.source.extents[axis], job.inverse);
  const Index numbers = 2 * choose_recipe(scheme.points, type, engine_).footprint() + 2;
  if (engine_.reproducible) return !is_short(is_complex(type) ? numbers : numbers / 2, type);
  // A GPU's tile needs a few neighbours of a line that is not contiguous.
  const Index lines = engine_.is_gpu && job.source.order().back() != axis ? 16 / size_of(type) : 1;
  // A CPU can take contiguous lines one by one, each in three copies.
  const bool fits_alone =
      !engine_.is_gpu && job.source.order().back() == axis && fits(engine_, type, 3 * numbers, false);
  return is_alone(job, axis) || !(fits_alone || fits(engine_, type, numbers * lines, true));
}

void JobPlanner::add_long_kind(const Job& job, int axis) {
  const Scheme scheme(job.kind(axis), job.source.extents[axis], job.inverse);
  const View source = job.source.as_reals();
  const View target = job.target.as_reals();
  std::vector<int> order = source.order();
  std::erase(order, axis);
  order.push_back(axis);
  const auto buffer_for = [&](const Weave& weave) {
    return borrow(complex_of(source.type), with_extent(source.extents, axis, weave.entries), order);
  };
  const auto numbers_of = [&](const View& entries, const Strand& strand) {
    return as_numbers(entries, axis).along(axis, strand.first, strand.gap, strand.count);
  };
  const auto multiply = [&](const View& entries, Multiply::Kind which) {
    emit(pointwise(job, entries, entries, Multiply{which, axis, job.source.extents[axis], job.kind(axis)}));
  };
  const View before = buffer_for(scheme.in);
  const View after = buffer_for(scheme.out);
  Job core =
      along(job, axis, before.along(axis, 0, 1, scheme.points), after.along(axis, 0, 1, scheme.points), scheme.inverse);
  const Multiply mirror{Multiply::Kind::mirror, axis, 2 * scheme.points};

  for (const Strand& strand : scheme.in.strands) {
    if (strand.count == 0) continue;
    View into = numbers_of(before, strand);
    // The first strand's copy also writes the zeros.
    if (strand.first == 0 && scheme.in.has_zeros()) {
      into = strand.gap == 1 ? as_numbers(before, axis) : before;
    }
    emit(pointwise(job, source.along(axis, strand.start, strand.step, strand.count), into, {}, strand.sign));
  }
  if (scheme.in.has_factors) multiply(before, Multiply::Kind::weave_in);
  if (scheme.in.mirrors) emit(pointwise(core, before, core.source, mirror));
  add(core);
  if (scheme.out.mirrors) emit(pointwise(core, core.target, after, mirror));
  if (scheme.out.has_factors) multiply(after, Multiply::Kind::weave_out);
  for (const Strand& strand : scheme.out.strands) {
    if (strand.count == 0) continue;
    emit(pointwise(job, numbers_of(after, strand), target.along(axis, strand.start, strand.step, strand.count), {},
                   strand.sign * job.scale));
  }
}

}  // namespace brickfield
