#include "descriptor/case.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "support/addressing.hpp"
#include "support/storage.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

using Steps = DescriptorCase::Steps;

// Here the transforms always lie along axis 0, even if there is only one.
Indices signal_shape(const DescriptorCase& given) {
  Indices shape = given.lengths;
  shape.insert(shape.begin(), given.count);
  return shape;
}

std::vector<int> axes_of(const DescriptorCase& given) {
  std::vector<int> axes(given.lengths.size());
  std::iota(axes.begin(), axes.end(), 1);
  return axes;
}

Type signal_type(const DescriptorCase& given) {
  return given.domain == Domain::real ? given.precision : complex_of(given.precision);
}

Indices spectrum_shape(const DescriptorCase& given) {
  return test::spectrum_shape(signal_shape(given), axes_of(given), signal_type(given));
}

Side side_of(const Indices& shape, const Steps& steps, Type type, bool planar) {
  const Indices origin(shape.size());
  Brick brick{.lower = origin, .upper = shape, .strides = steps.strides, .offset = steps.strides[0]};
  brick.strides[0] = steps.distance;
  return {{.shape = shape, .origin = origin, .planar = planar, .bricks = {{brick}}}, type};
}

Steps steps_of(Indices strides, Index offset) {
  const Index distance = std::exchange(strides[0], offset);
  return {strides, distance};
}

Steps draw_steps(Random& random, const Indices& shape) {
  Brick brick{.lower = Indices(shape.size()), .upper = shape};
  draw_storage(random, brick);
  brick = with_defaults(brick);
  return steps_of(brick.strides, *brick.offset);
}

bool has_rows(const Steps& steps) {
  const auto is_slower = [&](Index stride) { return std::abs(stride) > std::abs(steps.strides.back()); };
  return is_slower(steps.distance) && std::all_of(steps.strides.begin() + 1, steps.strides.end() - 1, is_slower);
}

/// A real row lies within its spectrum's row. Where the last axis is not the fastest, each real number takes the place
/// of a complex one.
void draw_real_in_place(Random& random, DescriptorCase& drawn) {
  drawn.backward = draw_steps(random, spectrum_shape(drawn));
  const bool shares_rows = has_rows(drawn.backward);
  if (!shares_rows) drawn.backward = draw_steps(random, signal_shape(drawn));
  drawn.forward = drawn.backward;
  drawn.forward.distance *= 2;
  for (Index& stride : drawn.forward.strides) stride *= 2;
  if (shares_rows) drawn.forward.strides.back() /= 2;
}

Indices draw_lengths(Random& random) {
  Indices lengths(random.pick<std::size_t>({1, 1, 1, 2, 2, 2, 3, 3, 3, 4}));
  const Index longest = Indices{2000, 96, 24, 9}[lengths.size() - 1];
  for (Index& length : lengths) length = random.between(1, random.one_in(3) ? 8 : longest);
  return lengths;
}

}  // namespace

Descriptor DescriptorCase::descriptor() const {
  Descriptor made{precision, domain, lengths};
  made.set_number_of_transforms(count);
  if (!default_strides) {
    made.set_forward_strides(forward.strides);
    made.set_backward_strides(backward.strides);
  }
  made.set_forward_distance(forward.distance);
  made.set_backward_distance(backward.distance);
  made.set_forward_scale(forward_scale);
  made.set_backward_scale(backward_scale);
  if (!in_place) made.set_placement(Placement::out_of_place);
  if (planar) made.set_complex_storage(ComplexStorage::planar);
  if (external_workspace) made.set_workspace_placement(WorkspacePlacement::external);
  return made;
}

Sample DescriptorCase::sample(Direction direction, Seed seed) const {
  Random random(seed);
  const Indices shape = signal_shape(*this);
  const std::vector<int> axes = axes_of(*this);
  if (domain == Domain::complex || direction == Direction::forward) {
    return draw_sample(random, shape, axes, signal_type(*this), direction);
  }
  Values spectrum = draw_sample(random, shape, axes, precision, Direction::forward).expected;
  for (Complex& value : spectrum) value = rounded(value, complex_of(precision));
  return {spectrum, complex_to_real(spectrum, shape, axes)};
}

Trial DescriptorCase::prepare(Direction direction, const Values& source) const {
  Side from = side_of(signal_shape(*this), forward, signal_type(*this), planar);
  Side to = side_of(spectrum_shape(*this), backward, complex_of(precision), planar);
  if (direction == Direction::backward) std::swap(from, to);
  return {from, to, source, {.in_place = in_place}};
}

double DescriptorCase::bound() const { return error_bound(precision, volume(lengths)); }

bool DescriptorCase::judge(Direction direction, const Trial& trial, const Sample& sample) const {
  const double error = trial.compare(sample.expected, scale(direction)).relative();
  const std::string damage = trial.damage();
  EXPECT_LE(error, bound()) << (direction == Direction::forward ? "forward" : "backward");
  EXPECT_EQ(damage, "");
  return error <= bound() && damage.empty();
}

DescriptorCase with_default_layout(DescriptorCase given) {
  Indices shape = spectrum_shape(given);
  given.backward = steps_of(packed_strides(shape), 0);
  if (given.domain == Domain::real) shape.back() *= 2;
  given.forward = steps_of(packed_strides(shape), 0);
  given.default_strides = true;
  return given;
}

DescriptorCase draw_descriptor(Seed seed) {
  Random random(seed);
  DescriptorCase drawn{.precision = random.pick<Type>({f32, f64}),
                       .domain = random.pick<Domain>({Domain::real, Domain::complex}),
                       .lengths = draw_lengths(random),
                       .count = random.pick<Index>({1, 1, 2, 3, 5, 17}),
                       .forward_scale = random.pick<double>({1, 1, 0.375, -3}),
                       .backward_scale = random.pick<double>({1, 1, 1.0 / 1024, 7}),
                       .in_place = random.one_in(2),
                       .external_workspace = random.one_in(3)};
  drawn.planar = drawn.domain == Domain::complex && random.one_in(2);
  if (random.one_in(4)) return with_default_layout(drawn);
  if (drawn.in_place && drawn.domain == Domain::real) {
    draw_real_in_place(random, drawn);
  } else {
    drawn.forward = draw_steps(random, signal_shape(drawn));
    drawn.backward = drawn.in_place ? drawn.forward : draw_steps(random, spectrum_shape(drawn));
  }
  return drawn;
}

std::string text(const DescriptorCase& given) {
  std::ostringstream out;
  out << given.count << " x " << name_of(signal_type(given)) << ' ' << text(given.lengths)
      << (given.in_place ? ", in place" : ", out of place") << (given.planar ? ", planar" : "")
      << (given.external_workspace ? ", external workspace" : "") << "; forward " << text(given.forward.strides)
      << " by " << given.forward.distance << " times " << given.forward_scale << "; backward "
      << text(given.backward.strides) << " by " << given.backward.distance << " times " << given.backward_scale;
  return out.str();
}

}  // namespace brickfield::test
