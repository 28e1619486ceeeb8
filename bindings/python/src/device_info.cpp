// What devices are, and the geometry of launches on them. Versions and counts along three axes are tuples.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include "bind.hpp"

namespace brickfield::python {
namespace {

using Triple = std::tuple<Index, Index, Index>;
using Counts = std::variant<Index, Indices>;

Triple triple_of(Dim3 counts) { return {counts.x, counts.y, counts.z}; }
Triple triple_of(Version version) { return {version.major, version.minor, version.patch}; }

template <class Class, class Member>
auto as_triple(Member Class::*member) {
  return [member](const Class& self) { return triple_of(self.*member); };
}

Dim3 dim3_of(const char* name, const Counts& given) {
  if (const Index* count = std::get_if<Index>(&given)) return {*count};
  Indices counts = std::get<Indices>(given);
  if (counts.empty() || counts.size() > 3) {
    throw Error(format("{} has {} axes, but a launch has 1 to 3.", name, counts.size()));
  }
  counts.resize(3, 1);
  return {counts[0], counts[1], counts[2]};
}

void bind_geometry(nb::module_& module) {
  nb::class_<LaunchLimits>(module, "LaunchLimits", "The largest launch that a GPU takes.")
      .def(nb::init<>(), "The limits that hold on every supported GPU.")
      .def_prop_ro("grid", as_triple(&LaunchLimits::grid))
      .def_prop_ro("block", as_triple(&LaunchLimits::block))
      .def_ro("threads_per_block", &LaunchLimits::threads_per_block)
      .def_ro("threads_per_axis", &LaunchLimits::threads_per_axis);
  module.def(
      "cover",
      [](const Counts& items, const Counts& block, std::optional<LaunchLimits> limits) {
        const Geometry geometry =
            cover(dim3_of("cover: items", items), dim3_of("cover: block", block), limits.value_or(LaunchLimits{}));
        return std::pair(triple_of(geometry.grid), triple_of(geometry.block));
      },
      "items"_a, "block"_a, "limits"_a = nb::none(),
      "The smallest grid that has a thread for each item, and the block. The first axis is the fastest.");
  module.def(
      "check_launch",
      [](const Counts& grid, const Counts& block, std::optional<LaunchLimits> limits) {
        check_launch({dim3_of("check_launch: grid", grid), dim3_of("check_launch: block", block)},
                     limits.value_or(LaunchLimits{}));
      },
      "grid"_a, "block"_a, "limits"_a = nb::none(), "Raises an `Error` unless every count is within the limits.");
}

}  // namespace

void bind_device_info(nb::module_& module) {
  bind_geometry(module);
  nb::enum_<Vendor>(module, "Vendor").value("nvidia", Vendor::nvidia).value("amd", Vendor::amd);

  nb::class_<CpuInfo>(module, "CpuInfo", "The host's processors.")
      .def_ro("cores", &CpuInfo::cores)
      .def_ro("hardware_threads", &CpuInfo::hardware_threads)
      .def_ro("usable_threads", &CpuInfo::usable_threads)
      .def_ro("l1_bytes", &CpuInfo::l1_bytes)
      .def_ro("l2_bytes", &CpuInfo::l2_bytes)
      .def_ro("l3_bytes", &CpuInfo::l3_bytes)
      .def_ro("simd_target", &CpuInfo::simd_target);

  nb::class_<GpuInfo>(module, "GpuInfo", "A GPU, as its driver reports it.")
      .def_ro("vendor", &GpuInfo::vendor)
      .def_ro("uuid", &GpuInfo::uuid)
      .def_ro("pci_address", &GpuInfo::pci_address)
      .def_ro("multiprocessors", &GpuInfo::multiprocessors)
      .def_ro("warp_size", &GpuInfo::warp_size)
      .def_ro("limits", &GpuInfo::limits)
      .def_ro("threads_per_multiprocessor", &GpuInfo::threads_per_multiprocessor)
      .def_ro("registers_per_block", &GpuInfo::registers_per_block)
      .def_ro("shared_bytes_per_block", &GpuInfo::shared_bytes_per_block)
      .def_ro("shared_bytes_per_multiprocessor", &GpuInfo::shared_bytes_per_multiprocessor)
      .def_ro("l2_bytes", &GpuInfo::l2_bytes)
      .def_ro("core_clock_khz", &GpuInfo::core_clock_khz)
      .def_ro("memory_clock_khz", &GpuInfo::memory_clock_khz)
      .def_ro("memory_bus_bits", &GpuInfo::memory_bus_bits)
      .def_ro("is_integrated", &GpuInfo::is_integrated)
      .def_ro("maps_host_memory", &GpuInfo::maps_host_memory)
      .def_ro("has_fp64", &GpuInfo::has_fp64)
      .def_ro("has_clusters", &GpuInfo::has_clusters)
      .def_ro("peers", &GpuInfo::peers)
      .def_prop_ro("driver_version", as_triple(&GpuInfo::driver_version))
      .def_prop_ro("runtime_version", as_triple(&GpuInfo::runtime_version));

  nb::class_<DeviceInfo>(module, "DeviceInfo", "What a device is, and what it can do.")
      .def_ro("device", &DeviceInfo::device, nb::rv_policy::copy)
      .def_ro("name", &DeviceInfo::name)
      .def_ro("architecture", &DeviceInfo::architecture)
      .def_ro("memory_bytes", &DeviceInfo::memory_bytes)
      .def_ro("cpu", &DeviceInfo::cpu)
      .def_ro("gpu", &DeviceInfo::gpu)
      .def("__repr__",
           [](const DeviceInfo& info) { return format("<DeviceInfo of {}: {}>", to_string(info.device), info.name); });

  module.def("device_info", &device_info, "device"_a, WithoutGil(), "Describes one of `devices()`.");
  module.def("gpu_for", &gpu_for, "team"_a, WithoutGil(),
             "A GPU for this rank, distinct on its node as far as there are enough. Collective.");
  module.def(
      "decode_version", [](Vendor vendor, int code) { return triple_of(decode_version(vendor, code)); }, "vendor"_a,
      "code"_a, "The major, minor and patch of the number that a vendor's driver or runtime gives.");
}

}  // namespace brickfield::python
