#include "plan.hpp"

#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

/// A plan takes its areas as a vector, so each thread keeps one.
thread_local std::vector<WorkArea> kept_areas;

/// Null is no buffer at all on a rank without bricks.
template <class Pointer>
BasicBuffers<Pointer> single(Pointer buffer, const Plan& plan, Field Description::*side) {
  if (buffer == nullptr && (plan.describe().*side).bricks().empty()) return {};
  return BasicBuffers<Pointer>(buffer);
}

template <class Buffers>
Buffers buffers_of(const bf_buffers* given, const char* name) {
  if (required(given, name)->arrays == nullptr)
    return Buffers(span_of(given->count, given->pointers, "a list of pointers"));
  if (given->pointers != nullptr) throw BadArgument(fmt::format("{} has both arrays and pointers; give one.", name));
  if (given->count < 1) throw BadArgument(fmt::format("{} has arrays, but their count is {}.", name, given->count));
  if (given->count == 1) return Buffers(object(given->arrays[0]));
  const std::span<const Array* const> arrays(reinterpret_cast<const Array* const*>(given->arrays), given->count);
  for (const Array* array : arrays) required(array, "an array");
  return Buffers(arrays);
}

template <bool is_backward>
bf_status run(const char* call, const bf_plan* plan, const bf_buffers* source, const bf_buffers* target, Stream stream,
              int area_count, const bf_work_area* areas) {
  return guarded(call, [&] {
    const Plan& own = object(plan);
    const auto from = buffers_of<Inputs>(source, is_backward ? "output" : "input");
    const auto to = buffers_of<Outputs>(target, is_backward ? "input" : "output");
    if (area_count == 0) return is_backward ? own.backward(from, to, stream) : own.forward(from, to, stream);
    kept_areas.clear();
    for (const bf_work_area& area : span_of(area_count, areas, "areas"))
      kept_areas.push_back({from_c(area.device), area.memory, area.bytes});
    return is_backward ? own.backward(from, to, stream, kept_areas) : own.forward(from, to, stream, kept_areas);
  });
}

}  // namespace

void c::reserve_areas(const Plan& plan) { kept_areas.reserve(plan.describe().external_workspace.size()); }

Options c::from_c(const bf_options* options) {
  const bf_options given = with_defaults(options, {}, "bf_options");
  return {.threads = given.threads,
          .reproducible = given.reproducible != 0,
          .external_workspace = given.external_workspace != 0,
          .arrays_only = given.arrays_only != 0};
}

bf_status bf_options_init(bf_options* options, size_t size) { return initialise(__func__, options, size, {}); }

void bf_plan_destroy(bf_plan* plan) { destroy(plan); }

bf_status bf_plan_input(const bf_plan* plan, const bf_field** input) {
  return get(__func__, plan, input, &Plan::input);
}

bf_status bf_plan_output(const bf_plan* plan, const bf_field** output) {
  return get(__func__, plan, output, &Plan::output);
}

bf_status bf_plan_describe(const bf_plan* plan, const bf_description** description) {
  return get(__func__, plan, description, &Plan::describe);
}

bf_status bf_plan_normalisation(const bf_plan* plan, double* factor) {
  return get(__func__, plan, factor, &Plan::normalisation);
}

bf_status bf_plan_forward(const bf_plan* plan, const void* input, void* output, bf_stream stream) {
  return guarded(__func__, [&] {
    const Plan& own = object(plan);
    own.forward(single(input, own, &Description::input), single(output, own, &Description::output), stream);
  });
}

bf_status bf_plan_backward(const bf_plan* plan, const void* output, void* input, bf_stream stream) {
  return guarded(__func__, [&] {
    const Plan& own = object(plan);
    own.backward(single(output, own, &Description::output), single(input, own, &Description::input), stream);
  });
}

bf_status bf_plan_forward_buffers(const bf_plan* plan, const bf_buffers* input, const bf_buffers* output,
                                  bf_stream stream, int area_count, const bf_work_area* areas) {
  return run<false>(__func__, plan, input, output, stream, area_count, areas);
}

bf_status bf_plan_backward_buffers(const bf_plan* plan, const bf_buffers* output, const bf_buffers* input,
                                   bf_stream stream, int area_count, const bf_work_area* areas) {
  return run<true>(__func__, plan, output, input, stream, area_count, areas);
}
