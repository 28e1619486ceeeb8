#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {
namespace {

template <class... Fields>
std::string braced(const Fields&... fields) {
  return fmt::format("{{{}}}", fmt::join({fmt::to_string(fields)...}, ", "));
}

template <class T>
std::string listed(const T* values, int count) {
  return fmt::format("{{{}}}", fmt::join(std::span(values, count), ", "));
}

template <class Enum>
std::string named(const char* type, Enum value) {
  return fmt::format("{}{{{}}}", type, static_cast<int>(value));
}

std::string text_of(const Strand& s) { return braced(s.count, s.first, s.gap, s.start, s.step, s.sign); }

std::string text_of(const Side& side, int axes) {
  return braced(named("Element", side.element), side.contiguous, named("Format", side.format), side.is_planar,
                braced(text_of(side.strands[0]), text_of(side.strands[1])), side.factors, side.in_pieces,
                listed(side.ranges, axes));
}

std::string text_of(const Shape& s) {
  return braced(s.axes, s.threads, s.occupancy, s.cluster, s.tile_places, text_of(s.source, s.axes),
                text_of(s.target, s.axes), s.woven_axis, s.stages, listed(s.tile, s.axes),
                listed(s.is_transformed, s.axes), s.root_shift, s.roots, named("Factor", s.factor), s.factor_axis,
                s.has_long_indices);
}

std::string text_of(const Stage& s) {
  return braced(s.radix, s.axis, s.stride, s.weight, s.table_weight, s.loads, s.stores, s.mirrors, s.mirror_loop,
                s.goes_back, s.unweaves, s.widens, s.joins, named("Step", s.before), named("Step", s.after), s.chirp,
                s.length, s.twiddles, s.factors, s.first_loop, s.loops);
}

std::string text_of(const Loop& loop) {
  std::vector<std::string> terms;
  for (const Term& t : loop.terms) {
    if (t.stride != 0) terms.push_back(braced(t.range, t.divisor, t.radix, t.stride));
  }
  return braced(loop.extent, loop.axis, loop.weight, loop.table_weight, loop.is_shared,
                listed(terms.data(), static_cast<int>(terms.size())));
}

/// The list ends with an empty entry, since an array cannot be empty.
template <class T>
std::string table_of(const char* declaration, const std::vector<T>& entries) {
  std::string text = fmt::format("constexpr {}[] = {{\n", declaration);
  for (const T& entry : entries) text += fmt::format("    {},\n", text_of(entry));
  return text + "    {}};\n";
}

}  // namespace

std::string source_of(const Blueprint& blueprint) {
  const std::string common = fmt::format(
      "#include \"gpu/kernel/prelude.hpp\"\nusing Real = {};\nconstexpr Shape shape = {};\n#include "
      "\"gpu/kernel/memory.hpp\"\n",
      blueprint.type == c64 ? "float" : "double", text_of(blueprint.shape));
  if (blueprint.stages.empty()) return common + "#include \"gpu/kernel/pointwise.hpp\"\n";
  return common + table_of("Stage stages", blueprint.stages) + table_of("Loop loops", blueprint.loops) +
         "#include \"gpu/kernel/transform.hpp\"\n";
}

}  // namespace brickfield::gpu_kernel
