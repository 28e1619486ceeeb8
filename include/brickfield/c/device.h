// Where memory lies, and what this machine offers.
#ifndef BRICKFIELD_C_DEVICE_H
#define BRICKFIELD_C_DEVICE_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/basics.h"

// Devices

enum { BF_HOST, BF_PINNED, BF_GPU };

/// Where memory lies, as in `{BF_GPU, 1}`. Zeros are the host.
typedef struct bf_device {
  int kind;
  int index;
} bf_device;

/// A `cudaStream_t`. Null is the default stream.
typedef void* bf_stream;

/// The host, then each GPU that this process can use. The results of these three calls live as long as the process.
BF_API bf_status bf_devices(int* count, const bf_device** devices);

/// Why no GPU is available; "" if one is.
BF_API bf_status bf_why_no_gpu(const char** reason);

/// The instruction sets that CPU passes can use here, best first.
BF_API bf_status bf_simd_targets(int* count, const char* const** names);

BF_API int bf_gpu_available(void);

/// Writes "host", "pinned" or "gpu 0" to a buffer of `size` characters. 16 are always enough.
BF_API bf_status bf_device_name(bf_device device, char* name, size_t size);

// What a device can do

enum { BF_NVIDIA, BF_AMD };

typedef struct bf_version {
  int major, minor, patch;
} bf_version;

/// The largest launch that a GPU takes. Here and in launches, lists are x, y and z, of which x is the fastest.
typedef struct bf_launch_limits {
  bf_index grid[3], block[3], threads_per_block, threads_per_axis;
} bf_launch_limits;

typedef struct bf_cpu_info {
  int cores, hardware_threads, usable_threads;
  bf_index l1_bytes, l2_bytes, l3_bytes;
} bf_cpu_info;

typedef struct bf_gpu_info {
  int vendor, multiprocessors, warp_size, threads_per_multiprocessor, registers_per_block;
  int core_clock_khz, memory_clock_khz, memory_bus_bits;
  int is_integrated, maps_host_memory, has_fp64, has_clusters;
  bf_index shared_bytes_per_block, shared_bytes_per_multiprocessor, l2_bytes;
  bf_launch_limits limits;
  bf_version driver_version, runtime_version;
} bf_gpu_info;

/// The members of `DeviceInfo` in C++. Those of the other kind of device are zero, and texts are cut to fit.
typedef struct bf_device_info {
  size_t size;
  char name[256], architecture[64], simd_target[16], uuid[64], pci_address[32];
  bf_index memory_bytes;
  bf_cpu_info cpu;
  bf_gpu_info gpu;
  int peer_count, peers[255];
} bf_device_info;

/// `size` is `sizeof *info`.
BF_API bf_status bf_device_describe(bf_device device, bf_device_info* info, size_t size);

/// Reads the number that a vendor's driver or runtime gives as its version.
BF_API bf_status bf_decode_version(int vendor, int code, bf_version* version);

/// The smallest grid of such blocks that has a thread for each item. Null `limits` are those of every supported GPU.
BF_API bf_status bf_cover(const bf_index items[3], const bf_index block[3], const bf_launch_limits* limits,
                          bf_index grid[3]);

/// Fails unless every count is at least 1 and within the limits.
BF_API bf_status bf_check_launch(const bf_index grid[3], const bf_index block[3], const bf_launch_limits* limits);
// NOLINTEND(modernize-*)

#endif
