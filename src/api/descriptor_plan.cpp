// Makes a plan of a descriptor's parameters, and runs it.
#include <fmt/format.h>

#include <array>
#include <mutex>

#include "api/descriptor_layout.hpp"
#include "api/descriptor_message.hpp"
#include "brickfield/descriptor.hpp"
#include "brickfield/fft.hpp"

namespace brickfield {
namespace {

constexpr Placement in_place = Placement::in_place;
constexpr Placement out_of_place = Placement::out_of_place;
constexpr ComplexStorage interleaved = ComplexStorage::interleaved;
constexpr ComplexStorage planar = ComplexStorage::planar;

constexpr const char* compute_call(bool is_backward) { return is_backward ? "compute_backward" : "compute_forward"; }

const char* show(Placement placement, ComplexStorage storage) {
  if (storage == planar) return placement == in_place ? "in place and planar" : "out of place and planar";
  return placement == in_place ? "in place and interleaved" : "out of place and interleaved";
}

const char* arguments_for(Placement placement, ComplexStorage storage) {
  if (storage == planar)
    return placement == in_place ? "({real, imaginary})" : "({real, imaginary}, {real, imaginary})";
  return placement == in_place ? "(data)" : "(input, output)";
}

Field field_of(const Descriptor& descriptor, Brick brick) {
  brick.device = descriptor.device();
  return {brick.upper, {brick}, Team::self(), {.planar = descriptor.complex_storage() == planar}};
}

/// Why the forward and the backward domain cannot be written; empty if they can. Throws if neither direction could run.
std::array<std::string, 2> check_layouts(const Descriptor& descriptor) {
  const DomainLayout forward = DomainLayout::forward(descriptor);
  const DomainLayout backward = DomainLayout::backward(descriptor);
  std::array overlaps{forward.overlap(), backward.overlap()};
  if (!overlaps[0].empty() && !overlaps[1].empty()) throw Error(overlaps[0] + " Likewise, " + overlaps[1]);
  if (descriptor.placement() == in_place) {
    for (const std::string& overlap : overlaps) {
      if (!overlap.empty()) throw Error(overlap);
    }
    check_in_place(descriptor.domain(), forward, backward);
  }
  return overlaps;
}

/// A plan's output needs an address for each entry, so a spectrum whose entries overlap is first copied to one that
/// has.
struct Unfolding {
  explicit Unfolding(const Descriptor& descriptor, const Field& spectrum)
      : packed(field_of(descriptor, {.lower = spectrum.origin(), .upper = spectrum.shape()}),
               complex_of(descriptor.precision())),
        copy(Fft{.input = spectrum, .output = packed.field(), .type = packed.type(), .axes = std::vector<int>{}}.commit(
            {.threads = descriptor.threads()})) {}

  Array packed;
  Plan copy;
  std::mutex turn;
};

Plan plan_of(const Descriptor& descriptor, const Field& spectrum) {
  std::vector<int> axes;
  for (int axis = -descriptor.dimension(); axis < 0; ++axis) axes.push_back(axis);
  const Fft fft{
      .input = field_of(descriptor, DomainLayout::forward(descriptor).brick()),
      .output = spectrum,
      .type = descriptor.domain() == Domain::real ? descriptor.precision() : complex_of(descriptor.precision()),
      .axes = axes,
      .in_place = descriptor.placement() == in_place,
      .forward_scale = descriptor.forward_scale(),
      .backward_scale = descriptor.backward_scale()};
  return fft.commit({.threads = descriptor.threads(),
                     .external_workspace = descriptor.workspace_placement() == WorkspacePlacement::external});
}

Workspace external_need(const Plan& plan) {
  const std::vector<Workspace>& needs = plan.describe().external_workspace;
  return needs.empty() ? Workspace{} : needs.front();
}

}  // namespace

struct Descriptor::Committed {
  explicit Committed(const Descriptor& descriptor)
      : overlaps(check_layouts(descriptor)),
        spectrum(field_of(descriptor, DomainLayout::backward(descriptor).brick())),
        unfolding(overlaps[1].empty() ? nullptr : std::make_unique<Unfolding>(descriptor, spectrum)),
        plan(plan_of(descriptor, unfolding ? unfolding->packed.field() : spectrum)),
        need(external_need(plan)),
        requires_area(need.bytes > 0 && descriptor.workspace_placement() == WorkspacePlacement::external) {}

  const std::string& overlap_of_target(bool is_backward) const { return overlaps[is_backward ? 0 : 1]; }

  template <bool is_backward>
  void run(const Inputs& input, const Outputs& output, Stream stream, const std::vector<WorkArea>& areas) const {
    if (!is_backward)
      return areas.empty() ? plan.forward(input, output, stream) : plan.forward(input, output, stream, areas);
    const auto backward = [&](const Inputs& source) {
      areas.empty() ? plan.backward(source, output, stream) : plan.backward(source, output, stream, areas);
    };
    if (!unfolding) return backward(input);
    const std::lock_guard lock(unfolding->turn);
    unfolding->copy.forward(input, unfolding->packed, stream);
    backward(unfolding->packed);
  }

  std::array<std::string, 2> overlaps;
  Field spectrum;
  std::unique_ptr<Unfolding> unfolding;
  Plan plan;
  /// The part of the workspace that a caller may supply.
  Workspace need;
  bool requires_area;
};

void Descriptor::commit(Stream stream) {
  uncommit();
  try {
    committed_ = std::make_shared<const Committed>(*this);
  } catch (const Error& error) {
    throw Error(descriptor_message("commit", error.what()));
  }
  stream_ = stream;
}

void Descriptor::commit(Device device, Stream stream) {
  uncommit();
  set_device(device);
  commit(stream);
}

const Descriptor::Committed& Descriptor::committed(const char* call) const {
  if (committed_) return *committed_;
  throw Error(fmt::format("Descriptor::{}: the descriptor is not committed. Call commit after the last setter.", call));
}

Index Descriptor::workspace_external_bytes() const { return committed("workspace_external_bytes").need.bytes; }

void Descriptor::set_workspace(void* memory, Index bytes) {
  const Workspace& need = committed("set_workspace").need;
  if (bytes < need.bytes) {
    throw Error(fmt::format(
        "Descriptor::set_workspace: the workspace has {} bytes, but {} are needed. Ask workspace_external_bytes.",
        bytes, need.bytes));
  }
  if (need.bytes == 0) return;
  if (memory == nullptr) {
    throw Error(fmt::format("Descriptor::set_workspace: the workspace is null; supply {} bytes on {}.", need.bytes,
                            to_string(device_)));
  }
  areas_ = {{need.device, memory, bytes}};
}

/// Finds which of the conditions of `compute` failed.
void Descriptor::refuse(bool is_backward, Placement placement, ComplexStorage storage, ConstPlanes input,
                        Planes output) const {
  const char* const call = compute_call(is_backward);
  const Committed& state = committed(call);
  const auto error = [&](const std::string& reason) { return Error(fmt::format("Descriptor::{}: {}", call, reason)); };
  if (placement != placement_ || storage != complex_storage_) {
    throw error(fmt::format("the descriptor is {}, but this call is {}. Call {}{}, or change the descriptor.",
                            show(placement_, complex_storage_), show(placement, storage), call,
                            arguments_for(placement_, complex_storage_)));
  }
  if (const std::string& overlap = state.overlap_of_target(is_backward); !overlap.empty()) {
    throw error("the output cannot be written: " + overlap);
  }
  if (state.requires_area && areas_.empty()) {
    throw error(fmt::format(
        "the workspace is external, but none was supplied. After each commit, give set_workspace {} bytes on {}.",
        state.need.bytes, to_string(device_)));
  }
  const bool is_input = input.real == nullptr || input.imaginary == nullptr;
  const char* const part =
      (is_input ? input.real : output.real) == nullptr ? "real parts of the " : "imaginary parts of the ";
  throw error(fmt::format("the pointer to the {}{} is null. Pass memory on {}.", storage == planar ? part : "",
                          placement == in_place ? "data"
                          : is_input            ? "input"
                                                : "output",
                          to_string(device_)));
}

/// Interleaved data has both of its parts in one buffer.
template <bool is_backward, Placement placement, ComplexStorage storage>
void Descriptor::compute(ConstPlanes input, Planes output) const {
  const Committed* const state = committed_.get();
  const bool is_ready = state != nullptr && placement == placement_ && storage == complex_storage_ &&
                        state->overlap_of_target(is_backward).empty() && !(state->requires_area && areas_.empty());
  if (!is_ready || input.real == nullptr || input.imaginary == nullptr || output.real == nullptr ||
      output.imaginary == nullptr) {
    refuse(is_backward, placement, storage, input, output);
  }
  try {
    if constexpr (storage == planar) {
      state->run<is_backward>({input.real, input.imaginary}, {output.real, output.imaginary}, stream_, areas_);
    } else {
      state->run<is_backward>(input.real, output.real, stream_, areas_);
    }
  } catch (const Error& error) {
    throw Error(descriptor_message(compute_call(is_backward), error.what()));
  }
}

void Descriptor::compute_forward(void* data) const {
  compute<false, in_place, interleaved>({data, data}, {data, data});
}

void Descriptor::compute_forward(const void* input, void* output) const {
  compute<false, out_of_place, interleaved>({input, input}, {output, output});
}

void Descriptor::compute_forward(Planes data) const { compute<false, in_place, planar>(data, data); }

void Descriptor::compute_forward(ConstPlanes input, Planes output) const {
  compute<false, out_of_place, planar>(input, output);
}

void Descriptor::compute_backward(void* data) const {
  compute<true, in_place, interleaved>({data, data}, {data, data});
}

void Descriptor::compute_backward(const void* input, void* output) const {
  compute<true, out_of_place, interleaved>({input, input}, {output, output});
}

void Descriptor::compute_backward(Planes data) const { compute<true, in_place, planar>(data, data); }

void Descriptor::compute_backward(ConstPlanes input, Planes output) const {
  compute<true, out_of_place, planar>(input, output);
}

}  // namespace brickfield
