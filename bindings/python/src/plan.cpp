// Plans and their descriptions. `brickfield.Plan` is built on them.
#include <algorithm>

#include "slot.hpp"

namespace brickfield::python {
namespace {

using Buffers = std::vector<const Buffer*>;

std::vector<void*> pointers_of(const Buffers& buffers) {
  std::vector<void*> pointers(buffers.size());
  std::ranges::transform(buffers, pointers.begin(), [](const Buffer* buffer) { return pointer_at(buffer->address); });
  return pointers;
}

/// `lent` follows `Description::external_workspace`.
void launch(const Plan& plan, bool is_backward, const Inputs& from, const Outputs& to, Address stream,
            const Buffers& lent) {
  std::vector<WorkArea> areas;
  areas.reserve(lent.size());
  for (std::size_t i = 0; i < lent.size(); ++i) {
    areas.push_back({plan.describe().external_workspace.at(i).device, pointer_at(lent[i]->address), lent[i]->bytes});
  }
  const auto go = [&](const auto&... rest) {
    is_backward ? plan.backward(from, to, rest...) : plan.forward(from, to, rest...);
  };
  areas.empty() ? go(pointer_at(stream)) : go(pointer_at(stream), areas);
}

void run(const Plan& plan, bool is_backward, const Buffers& sources, const Buffers& targets, Address stream,
         const Buffers& lent) {
  launch(plan, is_backward, pointers_of(sources), pointers_of(targets), stream, lent);
}

void check(const Plan& plan, bool is_backward, const Buffers& sources, const Buffers& targets) {
  const std::vector<void*> from = pointers_of(sources);
  const std::vector<void*> to = pointers_of(targets);
  is_backward ? plan.check_backward(from, to) : plan.check_forward(from, to);
}

void run_arrays(const Plan& plan, bool is_backward, const std::vector<const Array*>& sources,
                const std::vector<const Array*>& targets, Address stream, const Buffers& lent) {
  using Arrays = std::span<const Array* const>;
  launch(plan, is_backward, Inputs(Arrays(sources)), Outputs(Arrays(targets)), stream, lent);
}

/// One direction of a plan that has one host buffer on each side, at the least cost for each call.
struct Call {
  void operator()(nb::handle source_array, nb::handle target_array) const {
    const Buffer from = source.take(source_array, writes_source);
    const Buffer to = target.take(target_array, true);
    const nb::gil_scoped_release released;
    is_backward ? plan.backward(pointer_at(from.address), pointer_at(to.address))
                : plan.forward(pointer_at(from.address), pointer_at(to.address));
  }

  Plan plan;
  bool is_backward;
  Slot source;
  Slot target;
  bool writes_source;
};

}  // namespace

void bind_plan(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<int, bool, bool, bool>(), "threads"_a, "reproducible"_a, "external_workspace"_a, "arrays_only"_a);

  nb::class_<Workspace>(module, "Workspace", "Memory that a plan needs on one device of this process.")
      .def_ro("device", &Workspace::device, nb::rv_policy::copy)
      .def_ro("nbytes", &Workspace::bytes)
      .def("__repr__", [](const Workspace& workspace) {
        return format("<Workspace of {} bytes on {}>", workspace.bytes, to_string(workspace.device));
      });

  nb::class_<Description>(module, "Description", "What a plan does on this process.")
      .def_ro("input", &Description::input, nb::rv_policy::copy)
      .def_ro("output", &Description::output, nb::rv_policy::copy)
      .def_ro("output_type", &Description::output_type)
      .def_ro("exchanges", &Description::exchanges, "How often data changes its owner in one transform.")
      .def_ro("passes", &Description::passes, "The passes that this rank runs in a forward transform.")
      .def_ro("workspace", &Description::workspace, nb::rv_policy::copy, "One entry for each device that needs any.")
      .def_ro("external_workspace", &Description::external_workspace, nb::rv_policy::copy,
              "The part of `workspace` that a run may bring.")
      .def_ro("text", &Description::text, "Both schedules and the workspace, for people to read.")
      .def("__str__", [](const Description& description) { return description.text; });

  nb::class_<Plan>(module, "Plan")
      .def("run", &run, "is_backward"_a, "sources"_a, "targets"_a, "stream"_a, "workspace"_a, WithoutGil())
      .def("check", &check, "is_backward"_a, "sources"_a, "targets"_a, WithoutGil())
      .def("run_arrays", &run_arrays, "is_backward"_a, "sources"_a, "targets"_a, "stream"_a, "workspace"_a,
           WithoutGil())
      .def("describe", &Plan::describe, nb::rv_policy::copy)
      .def("normalisation", &Plan::normalisation);

  nb::class_<Call>(module, "Call", "One direction of a plan that has one host buffer on each side.")
      .def(nb::init<Plan, bool, Slot, Slot, bool>(), "plan"_a, "is_backward"_a, "source"_a, "target"_a,
           "writes_source"_a)
      .def("run", &Call::operator());
}

}  // namespace brickfield::python
