#include "api/fft_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "layout/strides.hpp"
#include "team/agreement.hpp"

namespace brickfield {
namespace {

/// Each array has passes of its own.
constexpr int most_arrays = 4096;

std::string show(const std::vector<int>& axes) { return to_string(Indices(axes.begin(), axes.end())); }

std::string show(const std::vector<Kind>& kinds) {
  std::vector<const char*> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), [](Kind kind) { return name_of(kind); });
  return fmt::format("({})", fmt::join(names, ", "));
}

void check_agreement(const Fft& fft, const FftProblem& problem, const Options& options) {
  if (fft.input.team().size() == 1) return;
  check_same(fft.input.team(), "Fft",
             {{"type", name_of(fft.type)},
              {"axes", show(problem.axes)},
              {"kinds", show(problem.kinds)},
              {"input", fingerprint(fft.input.layout())},
              {"output", fft.output ? fingerprint(fft.output->layout()) : "none"},
              {"output_type", fft.output_type ? name_of(*fft.output_type) : "none"},
              {"placement", fft.in_place ? "in place" : "out of place"},
              {"scales", fmt::format("{} and {}", fft.forward_scale, fft.backward_scale)},
              {"number of arrays", fmt::to_string(fft.arrays)},
              {"option reproducible", fmt::to_string(problem.reproducible)},
              {"option arrays_only", fmt::to_string(options.arrays_only)}});
}

void check_axes(const FftProblem& problem) {
  const Indices& shape = problem.input->shape;
  const std::vector<int>& axes = problem.axes;
  if (problem.kinds.size() != axes.size()) {
    throw Error(fmt::format("Fft: kinds has {} values, {}, but there are {} axes to transform, {}.",
                            problem.kinds.size(), show(problem.kinds), axes.size(), show(axes)));
  }
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const int axis = axes[i];
    const Kind kind = problem.kinds[i];
    if (axis < 0 || axis >= std::ssize(shape))
      throw Error(fmt::format("Fft: there is no axis {} in the shape {}.", axis, to_string(shape)));
    if (std::ranges::count(axes, axis) > 1)
      throw Error(fmt::format("Fft: axis {} is listed twice in {}.", axis, show(axes)));
    if (kind < Kind::dft || kind > Kind::whole)
      throw Error(fmt::format("Fft: axis {} has the unknown kind {}.", axis, static_cast<int>(kind)));
    if (shape[axis] == 0 && kind < Kind::none)
      throw Error(fmt::format("Fft: axis {} of the shape {} has no points to transform.", axis, to_string(shape)));
    if (shape[axis] == 1 && kind == Kind::dct1)
      throw Error(
          fmt::format("Fft: dct1 needs two points, but axis {} of the shape {} has one.", axis, to_string(shape)));
  }
  if (axes.empty() && !is_complex(problem.type))
    throw Error("Fft: a real transform needs an axis to halve, but axes is empty.");
}

void check_types(const FftProblem& problem) {
  for (const Type type : {problem.type, problem.stored_output.value_or(problem.type)}) {
    if (type < f32 || type > bc32) throw Error(fmt::format("Fft: there is no type {}.", static_cast<int>(type)));
  }
  const Type computed = computed_as(problem.roles().real >= 0 ? complex_of(problem.type) : problem.type);
  if (computed_as(problem.output_type()) == computed) return;
  throw Error(fmt::format("Fft: output_type is {}, but this transform of {} computes {}, and can store only that{}.",
                          name_of(problem.output_type()), name_of(problem.type), name_of(computed),
                          computed == c64   ? ", c32 or bc32"
                          : computed == f32 ? ", f16 or bf16"
                                            : ""));
}

}  // namespace

FftProblem checked_problem(const Fft& fft, const Options& options) {
  const int count = static_cast<int>(fft.input.shape().size());
  FftProblem problem{&fft.input.layout(), nullptr,   fft.type,        fft.axes.value_or(c_order(count)),
                     fft.in_place,        fft.kinds, fft.output_type, fft.arrays,
                     options.reproducible};
  for (int& axis : problem.axes) axis += axis < 0 && axis >= -count ? count : 0;
  if (fft.kinds.empty()) problem.kinds.assign(problem.axes.size(), Kind::dft);
  check_agreement(fft, problem, options);
  check_axes(problem);
  check_types(problem);
  for (const double scale : {fft.forward_scale, fft.backward_scale}) {
    if (!std::isfinite(scale)) throw Error(fmt::format("Fft: a scale is {}; it has to be finite.", scale));
  }
  if (fft.arrays < 1 || fft.arrays > most_arrays) {
    throw Error(fmt::format("Fft: arrays is {}; it has to be from 1 to {}. Give a longer batch an axis.", fft.arrays,
                            most_arrays));
  }
  return problem;
}

Field checked_output(const Fft& fft, const FftProblem& problem) {
  Field output =
      fft.output ? *fft.output : Field(std::make_shared<const Layout>(choose_output(problem)), fft.input.team());
  if (output.team() != fft.input.team()) throw Error("Fft: the input and the output belong to different teams.");
  if (output.shape() != output_shape(problem)) {
    const int halved = problem.roles().real;
    throw Error(fmt::format("Fft: the output has shape {}, but the input's shape {}{} needs {}.",
                            to_string(output.shape()), to_string(fft.input.shape()),
                            halved < 0 ? "" : fmt::format(", with axis {} halved,", halved),
                            to_string(output_shape(problem))));
  }
  if (const std::string aliasing = output.layout().aliasing(); !aliasing.empty()) {
    throw Error(fmt::format("Fft: the output cannot be written: {}.", aliasing));
  }
  if (const int axis = cut_whole_axis(problem, output.layout()); axis >= 0) {
    throw Error(fmt::format(
        "Fft: axis {} is to be kept whole, but the output cuts it. Cut other axes, or leave the output to the plan.",
        axis));
  }
  return output;
}

std::string describe_axes(const FftProblem& problem) {
  const bool is_plain = std::ranges::count(problem.kinds, Kind::dft) == std::ssize(problem.kinds);
  return is_plain ? show(problem.axes) : fmt::format("{} as {}", show(problem.axes), show(problem.kinds));
}

}  // namespace brickfield
