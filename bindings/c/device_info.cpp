#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_AMD == static_cast<int>(Vendor::amd));

namespace {

template <std::size_t size>
void put(const std::string& text, char (&target)[size]) {
  text.copy(target, size - 1);
}

bf_version version_to_c(Version version) { return {version.major, version.minor, version.patch}; }

bf_gpu_info gpu_to_c(const GpuInfo& gpu) {
  const auto& [grid, block, threads_per_block, threads_per_axis] = gpu.limits;
  return {.vendor = to_c(gpu.vendor),
          .multiprocessors = gpu.multiprocessors,
          .warp_size = gpu.warp_size,
          .threads_per_multiprocessor = gpu.threads_per_multiprocessor,
          .registers_per_block = gpu.registers_per_block,
          .core_clock_khz = gpu.core_clock_khz,
          .memory_clock_khz = gpu.memory_clock_khz,
          .memory_bus_bits = gpu.memory_bus_bits,
          .is_integrated = gpu.is_integrated,
          .maps_host_memory = gpu.maps_host_memory,
          .has_fp64 = gpu.has_fp64,
          .has_clusters = gpu.has_clusters,
          .shared_bytes_per_block = gpu.shared_bytes_per_block,
          .shared_bytes_per_multiprocessor = gpu.shared_bytes_per_multiprocessor,
          .l2_bytes = gpu.l2_bytes,
          .limits = {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, threads_per_block, threads_per_axis},
          .driver_version = version_to_c(gpu.driver_version),
          .runtime_version = version_to_c(gpu.runtime_version)};
}

bf_device_info info_to_c(const DeviceInfo& info) {
  bf_device_info result{};
  put(info.name, result.name);
  put(info.architecture, result.architecture);
  result.memory_bytes = info.memory_bytes;
  if (const auto& cpu = info.cpu) {
    result.cpu = {cpu->cores, cpu->hardware_threads, cpu->usable_threads, cpu->l1_bytes, cpu->l2_bytes, cpu->l3_bytes};
    put(cpu->simd_target, result.simd_target);
  }
  if (const auto& gpu = info.gpu) {
    result.gpu = gpu_to_c(*gpu);
    put(gpu->uuid, result.uuid);
    put(gpu->pci_address, result.pci_address);
    result.peer_count = static_cast<int>(std::min(gpu->peers.size(), std::size(result.peers)));
    std::copy_n(gpu->peers.begin(), result.peer_count, result.peers);
  }
  return result;
}

Dim3 counts_of(const bf_index* counts, const char* name) { return {*required(counts, name), counts[1], counts[2]}; }

LaunchLimits limits_of(const bf_launch_limits* limits) {
  if (limits == nullptr) return {};
  return {counts_of(limits->grid, "grid"), counts_of(limits->block, "block"), limits->threads_per_block,
          limits->threads_per_axis};
}

}  // namespace

bf_status bf_device_describe(bf_device device, bf_device_info* info, size_t size) {
  bf_device_info found{};
  const bf_status status = guarded(__func__, [&] { found = info_to_c(device_info(from_c(device))); });
  return status != BF_SUCCESS ? status : initialise(__func__, info, size, found);
}

bf_status bf_gpu_for(const bf_team* team, bf_device* device) {
  const char* const call = __func__;
  return guarded(call, [&] {
    read_together(call, object(team), [&] { required(device, result_name); });
    *device = to_c(gpu_for(object(team)));
  });
}

bf_status bf_decode_version(int vendor, int code, bf_version* version) {
  return guarded(__func__, [&] {
    if (vendor != BF_NVIDIA && vendor != BF_AMD) throw BadArgument(fmt::format("there is no vendor {}.", vendor));
    *required(version, result_name) = version_to_c(decode_version(static_cast<Vendor>(vendor), code));
  });
}

bf_status bf_cover(const bf_index items[3], const bf_index block[3], const bf_launch_limits* limits, bf_index grid[3]) {
  return guarded(__func__, [&] {
    const Dim3 found = cover(counts_of(items, "items"), counts_of(block, "block"), limits_of(limits)).grid;
    std::ranges::copy(std::array{found.x, found.y, found.z}, required(grid, result_name));
  });
}

bf_status bf_check_launch(const bf_index grid[3], const bf_index block[3], const bf_launch_limits* limits) {
  return guarded(__func__, [&] {
    check_launch({counts_of(grid, "grid"), counts_of(block, "block")}, limits_of(limits));
  });
}
