#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "brickfield/device.hpp"
#include "brickfield/geometry.hpp"

namespace brickfield {

class Team;

/// NVIDIA's GPUs are reached through CUDA, and AMD's through HIP.
enum class Vendor { nvidia, amd };

struct Version {
  int major = 0;
  int minor = 0;
  int patch = 0;

  friend constexpr auto operator<=>(const Version&, const Version&) = default;
};

/// The host's processors. A cache's size is 0 where the system does not tell it.
struct CpuInfo {
  int cores = 0;
  int hardware_threads = 0;
  /// The hardware threads that the caller may run on.
  int usable_threads = 0;
  /// The first level's is that of the data cache.
  Index l1_bytes = 0;
  Index l2_bytes = 0;
  Index l3_bytes = 0;
  /// The one of `simd_targets()` that a plan would take now.
  std::string simd_target;
};

/// A GPU, as its driver reports it.
struct GpuInfo {
  Vendor vendor = Vendor::nvidia;
  /// These two name it in every process, whichever GPUs each can see.
  std::string uuid;
  std::string pci_address;
  int multiprocessors = 0;
  int warp_size = 0;
  LaunchLimits limits;
  int threads_per_multiprocessor = 0;
  /// Of 32 bits each.
  int registers_per_block = 0;
  /// The most that a block can ask for.
  Index shared_bytes_per_block = 0;
  Index shared_bytes_per_multiprocessor = 0;
  Index l2_bytes = 0;
  /// The highest rates.
  int core_clock_khz = 0;
  int memory_clock_khz = 0;
  int memory_bus_bits = 0;
  /// Whether its memory is the host's.
  bool is_integrated = false;
  /// Whether its kernels can reach pinned host memory.
  bool maps_host_memory = false;
  bool has_fp64 = false;
  /// Whether blocks can form clusters, which reach each other's shared memory.
  bool has_clusters = false;
  /// The indices of the other GPUs whose memory its kernels can be given access to.
  std::vector<int> peers;
  /// For NVIDIA: the newest CUDA that the driver supports, and the CUDA whose NVRTC is loaded. For AMD: those of HIP.
  Version driver_version;
  Version runtime_version;
};

/// What a device is, and what it can do.
struct DeviceInfo {
  Device device;
  std::string name;
  /// Such as "x86_64", "sm_90" or "gfx90a:sramecc+:xnack-".
  std::string architecture;
  /// All of it, whether free or in use.
  Index memory_bytes = 0;
  /// The first is set for `host` and `pinned`, and the second for a GPU.
  std::optional<CpuInfo> cpu;
  std::optional<GpuInfo> gpu;
};

/// Describes one of `devices()`, and takes none of its memory. Throws an `Error` if this process lacks the device.
///
///     for (Device device : devices()) std::cout << device_info(device).name << '\n';
BRICKFIELD_API DeviceInfo device_info(Device device);

/// A GPU for this rank. The ranks of a node get distinct ones as far as they can see enough, and otherwise share them
/// as evenly as possible: if all see the same `n`, the node's `k`-th rank gets `gpu(k % n)`.
/// Collective. Throws the same `Error` on every rank if any sees no GPU.
BRICKFIELD_API Device gpu_for(const Team& team);

/// Reads the number that a vendor's driver or runtime gives as its version: 12040 is CUDA 12.4, and 60241134 is HIP
/// 6.2.41134. Throws an `Error` if it is negative.
BRICKFIELD_API Version decode_version(Vendor vendor, int code);

/// "6.2.41134", or "12.4" if the patch is 0.
BRICKFIELD_API std::string to_string(Version version);

/// "NVIDIA" or "AMD".
BRICKFIELD_API std::string to_string(Vendor vendor);

}  // namespace brickfield
