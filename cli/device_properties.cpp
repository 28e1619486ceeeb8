#include "device_properties.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace brickfield::cli {
namespace {

template <class T>
Property plain(const char* key, const char* label, const T& value) {
  return {key, value, label, fmt::to_string(value)};
}

Property flag(const char* key, const char* label, bool value) { return {key, value, label, value ? "yes" : "no"}; }

Property counts(const char* key, const char* label, Dim3 value) {
  return {key, {value.x, value.y, value.z}, label, to_string(value)};
}

Property rate(const char* key, const char* label, int khz) {
  return {key, khz, label, fmt::format("{:g} MHz", khz / 1000.0)};
}

Property size(const char* key, const char* label, Index bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return {key, bytes, label, bytes == 0 ? "unknown" : fmt::format("{:.4g} {}", amount, units[unit])};
}

Property limit(const char* key, const char* label, Index value) {
  return value == LaunchLimits::unlimited ? Property{key, nullptr, label, "no limit"} : plain(key, label, value);
}

std::vector<Property> properties_of(const CpuInfo& cpu) {
  return {plain("cores", "cores", cpu.cores),
          plain("hardware_threads", "hardware threads", cpu.hardware_threads),
          plain("usable_threads", "usable threads", cpu.usable_threads),
          size("l1_bytes", "L1 data cache", cpu.l1_bytes),
          size("l2_bytes", "L2 cache", cpu.l2_bytes),
          size("l3_bytes", "L3 cache", cpu.l3_bytes),
          plain("simd_target", "SIMD target", cpu.simd_target)};
}

std::vector<Property> properties_of(const GpuInfo& gpu) {
  return {
      plain("vendor", "vendor", to_string(gpu.vendor)),
      plain("uuid", "UUID", gpu.uuid),
      plain("pci_address", "PCI address", gpu.pci_address),
      plain("multiprocessors", "multiprocessors", gpu.multiprocessors),
      plain("warp_size", "warp size", gpu.warp_size),
      counts("largest_grid", "largest grid", gpu.limits.grid),
      counts("largest_block", "largest block", gpu.limits.block),
      plain("threads_per_block", "threads per block", gpu.limits.threads_per_block),
      limit("threads_per_axis", "threads per axis", gpu.limits.threads_per_axis),
      plain("threads_per_multiprocessor", "threads per multiprocessor", gpu.threads_per_multiprocessor),
      plain("registers_per_block", "registers per block", gpu.registers_per_block),
      size("shared_bytes_per_block", "shared memory per block", gpu.shared_bytes_per_block),
      size("shared_bytes_per_multiprocessor", "shared memory per multiprocessor", gpu.shared_bytes_per_multiprocessor),
      size("l2_bytes", "L2 cache", gpu.l2_bytes),
      rate("core_clock_khz", "core clock", gpu.core_clock_khz),
      rate("memory_clock_khz", "memory clock", gpu.memory_clock_khz),
      {"memory_bus_bits", gpu.memory_bus_bits, "memory bus", fmt::format("{} bits", gpu.memory_bus_bits)},
      flag("is_integrated", "integrated", gpu.is_integrated),
      flag("maps_host_memory", "maps host memory", gpu.maps_host_memory),
      flag("has_fp64", "double precision", gpu.has_fp64),
      flag("has_clusters", "clusters", gpu.has_clusters),
      {"peers", gpu.peers, "peer access",
       gpu.peers.empty() ? "none" : fmt::format("gpu {}", fmt::join(gpu.peers, ", "))},
      plain("driver_version", "driver version", to_string(gpu.driver_version)),
      plain("runtime_version", "runtime version", to_string(gpu.runtime_version))};
}

}  // namespace

std::vector<Property> properties_of(const DeviceInfo& info) {
  std::vector<Property> all = info.gpu ? properties_of(*info.gpu) : properties_of(*info.cpu);
  all.insert(all.begin(), {plain("architecture", "architecture", info.architecture),
                           size("memory_bytes", "memory", info.memory_bytes)});
  return all;
}

}  // namespace brickfield::cli
