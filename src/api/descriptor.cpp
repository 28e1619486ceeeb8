// A descriptor's parameters. Each is checked alone here; `commit` checks them together.
#include "brickfield/descriptor.hpp"

#include <fmt/format.h>

#include <cmath>

#include "api/descriptor_layout.hpp"
#include "layout/box.hpp"
#include "layout/brick.hpp"

namespace brickfield {
namespace {

void check_lengths(const Indices& lengths) {
  // One axis of a field is left for the transforms.
  if (lengths.empty() || lengths.size() >= max_axes) {
    throw Error(fmt::format("Descriptor: there are {} lengths; give 1 to {}.", lengths.size(), max_axes - 1));
  }
  double count = 1;
  for (const Index length : lengths) {
    if (length < 1)
      throw Error(fmt::format("Descriptor: the lengths are {}; each has to be 1 or more.", to_string(lengths)));
    count *= static_cast<double>(length);
  }
  if (count > static_cast<double>(max_elements)) {
    throw Error(
        fmt::format("Descriptor: the lengths {} give {:.3g} entries; the limit is 2^56.", to_string(lengths), count));
  }
}

Index checked_step(const char* call, Index step) {
  if (step >= -max_elements && step <= max_elements) return step;
  throw Error(fmt::format("Descriptor::{}: {} is too far; the limit is 2^56 elements.", call, step));
}

void check_strides(const char* call, const Indices& strides, const Indices& lengths) {
  if (strides.size() != lengths.size() + 1) {
    throw Error(
        fmt::format("Descriptor::{}: the list {} has {} values, but the lengths {} need {}: the offset, then a stride "
                    "for each axis.",
                    call, to_string(strides), strides.size(), to_string(lengths), lengths.size() + 1));
  }
  for (const Index stride : strides) checked_step(call, stride);
}

double checked_scale(const char* call, double scale) {
  if (std::isfinite(scale)) return scale;
  throw Error(fmt::format("Descriptor::{}: the scale is {}; it has to be finite.", call, scale));
}

/// A number that was cast to an enumeration may name none of its values.
template <class Choice>
Choice checked_choice(const char* call, Choice choice, Choice last, const char* allowed) {
  if (choice >= Choice{} && choice <= last) return choice;
  throw Error(fmt::format("{}: {} is not {}.", call, static_cast<int>(choice), allowed));
}

}  // namespace

Descriptor::Descriptor(Type precision, Domain domain, Indices lengths)
    : precision_(precision),
      domain_(checked_choice("Descriptor", domain, Domain::real, "Domain::complex or Domain::real")),
      lengths_(std::move(lengths)) {
  if (precision != f32 && precision != f64) {
    throw Error(
        fmt::format("Descriptor: the precision is {}; give f32 or f64. The domain says whether data is complex.",
                    name_of(precision)));
  }
  check_lengths(lengths_);
  Indices extents = backward_extents(domain, lengths_);
  backward_strides_ = default_strides(extents);
  if (domain == Domain::real) extents.back() *= 2;
  forward_strides_ = default_strides(extents);
}

void Descriptor::uncommit() {
  committed_.reset();
  areas_.clear();
}

void Descriptor::set_number_of_transforms(Index count) {
  if (count < 1 || count > max_elements / product(lengths_)) {
    throw Error(
        fmt::format("Descriptor::set_number_of_transforms: the number is {}; for the lengths {} it can be 1 to {}.",
                    count, to_string(lengths_), max_elements / product(lengths_)));
  }
  number_of_transforms_ = count;
  uncommit();
}

void Descriptor::set_forward_strides(const Indices& strides) {
  check_strides("set_forward_strides", strides, lengths_);
  forward_strides_ = strides;
  uncommit();
}

void Descriptor::set_backward_strides(const Indices& strides) {
  check_strides("set_backward_strides", strides, lengths_);
  backward_strides_ = strides;
  uncommit();
}

void Descriptor::set_forward_distance(Index distance) {
  forward_distance_ = checked_step("set_forward_distance", distance);
  uncommit();
}

void Descriptor::set_backward_distance(Index distance) {
  backward_distance_ = checked_step("set_backward_distance", distance);
  uncommit();
}

void Descriptor::set_forward_scale(double scale) {
  forward_scale_ = checked_scale("set_forward_scale", scale);
  uncommit();
}

void Descriptor::set_backward_scale(double scale) {
  backward_scale_ = checked_scale("set_backward_scale", scale);
  uncommit();
}

void Descriptor::set_placement(Placement placement) {
  placement_ = checked_choice("Descriptor::set_placement", placement, Placement::out_of_place,
                              "Placement::in_place or Placement::out_of_place");
  uncommit();
}

void Descriptor::set_complex_storage(ComplexStorage storage) {
  if (storage == ComplexStorage::planar && domain_ == Domain::real) {
    throw Error(
        "Descriptor::set_complex_storage: planar storage needs the complex domain, but the domain is real. Keep the "
        "spectrum interleaved, or use an Fft with a planar output field.");
  }
  complex_storage_ = checked_choice("Descriptor::set_complex_storage", storage, ComplexStorage::planar,
                                    "ComplexStorage::interleaved or ComplexStorage::planar");
  uncommit();
}

void Descriptor::set_workspace_placement(WorkspacePlacement placement) {
  workspace_placement_ = checked_choice("Descriptor::set_workspace_placement", placement, WorkspacePlacement::external,
                                        "WorkspacePlacement::automatic or WorkspacePlacement::external");
  uncommit();
}

void Descriptor::set_device(Device device) {
  checked_choice("Descriptor::set_device", device.kind, Device::Kind::gpu, "the kind of host, pinned or gpu(n)");
  if (device.index < 0 || (!device.is_gpu() && device.index != 0)) {
    throw Error(fmt::format("Descriptor::set_device: the index is {}; give host, pinned or gpu(n) with n from 0.",
                            device.index));
  }
  device_ = device;
  uncommit();
}

void Descriptor::set_threads(int threads) {
  if (threads < 0) {
    throw Error(
        fmt::format("Descriptor::set_threads: the number is {}; give 1 or more, or 0 for the default.", threads));
  }
  threads_ = threads;
  uncommit();
}

}  // namespace brickfield
