#include "brickfield/device_info.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "cpu/kernels.hpp"
#include "device/gpus.hpp"

namespace brickfield {
namespace {

Index configured(int name) { return std::max<Index>(sysconf(name), 0); }

/// Many Arm processors give none.
std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown processor";
}

/// Where the system does not say which hardware threads share a core, each counts as one.
int count_cores(int hardware_threads) {
  std::set<std::string> cores;
  for (Index i = 0, count = configured(_SC_NPROCESSORS_CONF); i < count; ++i) {
    std::ifstream file(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", i));
    if (std::string siblings; file >> siblings) cores.insert(siblings);
  }
  return cores.empty() ? hardware_threads : static_cast<int>(cores.size());
}

/// A processor that has one target has all that follow it, down to the baseline.
std::string chosen_simd_name() {
  return simd_targets().rbegin()[static_cast<int>(cpu::Simd::baseline) - static_cast<int>(cpu::chosen_simd())];
}

CpuInfo cpu_info() {
  const auto threads = static_cast<int>(configured(_SC_NPROCESSORS_ONLN));
  cpu_set_t usable;
  return {.cores = count_cores(threads),
          .hardware_threads = threads,
          .usable_threads = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : threads,
          .l1_bytes = configured(_SC_LEVEL1_DCACHE_SIZE),
          .l2_bytes = configured(_SC_LEVEL2_CACHE_SIZE),
          .l3_bytes = configured(_SC_LEVEL3_CACHE_SIZE),
          .simd_target = chosen_simd_name()};
}

}  // namespace

DeviceInfo device_info(Device device) {
  if (device.is_gpu()) {
    if (device.index >= 0 && device.index < gpus().count()) return gpus().describe(device.index);
    throw Error(
        fmt::format("device_info: there is no gpu {}: the GPUs are 0 to {}.", device.index, gpus().count() - 1));
  }
  utsname system{};
  uname(&system);
  return {.device = device,
          .name = processor_name(),
          .architecture = system.machine,
          .memory_bytes = configured(_SC_PHYS_PAGES) * configured(_SC_PAGESIZE),
          .cpu = cpu_info(),
          .gpu = std::nullopt};
}

}  // namespace brickfield
