#pragma once

// All that differs between the CUDA plug-in and the HIP one, which is built with BRICKFIELD_HIP defined.
// Addresses are plain pointers, and a call returns the vendor's `Result` for `check`.

#ifdef BRICKFIELD_HIP
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#define CUDA_OR_HIP(cuda, hip) hip
#else
#include <cuda.h>
#include <nvrtc.h>
#define CUDA_OR_HIP(cuda, hip) cuda
#endif

#include <array>
#include <string>

#include "brickfield/device_info.hpp"

namespace brickfield::gpu_kernel::vendor {

inline constexpr Vendor which = CUDA_OR_HIP(Vendor::nvidia, Vendor::amd);
inline constexpr const char* name = CUDA_OR_HIP("CUDA", "HIP");

using Result = CUDA_OR_HIP(CUresult, hipError_t);
using Gpu = CUDA_OR_HIP(CUdevice, hipDevice_t);
using Address = CUDA_OR_HIP(CUdeviceptr, hipDeviceptr_t);
using Queue = CUDA_OR_HIP(CUstream, hipStream_t);
using Event = CUDA_OR_HIP(CUevent, hipEvent_t);
using Module = CUDA_OR_HIP(CUmodule, hipModule_t);
using Function = CUDA_OR_HIP(CUfunction, hipFunction_t);
using IpcHandle = CUDA_OR_HIP(CUipcMemHandle, hipIpcMemHandle_t);

inline constexpr Result success = CUDA_OR_HIP(CUDA_SUCCESS, hipSuccess);

inline Address address(const void* memory) { return reinterpret_cast<Address>(const_cast<void*>(memory)); }
inline Address* address_of(void** memory) { return reinterpret_cast<Address*>(memory); }
inline Queue queue(Stream stream) { return static_cast<Queue>(stream); }

// Devices

using Attribute = CUDA_OR_HIP(CUdevice_attribute, hipDeviceAttribute_t);
using Uuid = CUDA_OR_HIP(CUuuid, hipUUID);

#define ATTRIBUTE(cuda, hip) CUDA_OR_HIP(CU_DEVICE_ATTRIBUTE_##cuda, hipDeviceAttribute##hip)
inline constexpr Attribute multiprocessors = ATTRIBUTE(MULTIPROCESSOR_COUNT, MultiprocessorCount);
inline constexpr Attribute warp_size = ATTRIBUTE(WARP_SIZE, WarpSize);
inline constexpr Attribute threads_per_block = ATTRIBUTE(MAX_THREADS_PER_BLOCK, MaxThreadsPerBlock);
inline constexpr Attribute threads_per_multiprocessor =
    ATTRIBUTE(MAX_THREADS_PER_MULTIPROCESSOR, MaxThreadsPerMultiProcessor);
inline constexpr std::array largest_block{ATTRIBUTE(MAX_BLOCK_DIM_X, MaxBlockDimX),
                                          ATTRIBUTE(MAX_BLOCK_DIM_Y, MaxBlockDimY),
                                          ATTRIBUTE(MAX_BLOCK_DIM_Z, MaxBlockDimZ)};
inline constexpr std::array largest_grid{ATTRIBUTE(MAX_GRID_DIM_X, MaxGridDimX), ATTRIBUTE(MAX_GRID_DIM_Y, MaxGridDimY),
                                         ATTRIBUTE(MAX_GRID_DIM_Z, MaxGridDimZ)};
inline constexpr Attribute registers_per_block = ATTRIBUTE(MAX_REGISTERS_PER_BLOCK, MaxRegistersPerBlock);
inline constexpr Attribute shared_per_block = ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, MaxSharedMemoryPerBlock);
inline constexpr Attribute shared_per_multiprocessor =
    ATTRIBUTE(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, MaxSharedMemoryPerMultiprocessor);
inline constexpr Attribute l2_bytes = ATTRIBUTE(L2_CACHE_SIZE, L2CacheSize);
inline constexpr Attribute core_clock_khz = ATTRIBUTE(CLOCK_RATE, ClockRate);
inline constexpr Attribute memory_clock_khz = ATTRIBUTE(MEMORY_CLOCK_RATE, MemoryClockRate);
inline constexpr Attribute bus_bits = ATTRIBUTE(GLOBAL_MEMORY_BUS_WIDTH, MemoryBusWidth);
inline constexpr Attribute is_integrated = ATTRIBUTE(INTEGRATED, Integrated);
inline constexpr Attribute maps_host_memory = ATTRIBUTE(CAN_MAP_HOST_MEMORY, CanMapHostMemory);
inline constexpr Attribute reaches_pageable_memory = ATTRIBUTE(PAGEABLE_MEMORY_ACCESS, PageableMemoryAccess);
#undef ATTRIBUTE
inline constexpr Index threads_per_axis = CUDA_OR_HIP(LaunchLimits::unlimited, LaunchLimits{}.threads_per_axis);

inline constexpr auto start = CUDA_OR_HIP(cuInit, hipInit);
inline constexpr auto driver_version = CUDA_OR_HIP(cuDriverGetVersion, hipDriverGetVersion);
inline constexpr auto count_gpus = CUDA_OR_HIP(cuDeviceGetCount, hipGetDeviceCount);
inline constexpr auto get_gpu = CUDA_OR_HIP(cuDeviceGet, hipDeviceGet);
inline constexpr auto get_attribute = CUDA_OR_HIP(cuDeviceGetAttribute, hipDeviceGetAttribute);
inline constexpr auto get_name = CUDA_OR_HIP(cuDeviceGetName, hipDeviceGetName);
inline constexpr auto get_pci_address = CUDA_OR_HIP(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId);
inline constexpr auto get_uuid = CUDA_OR_HIP(cuDeviceGetUuid_v2, hipDeviceGetUuid);
inline constexpr auto get_memory_bytes = CUDA_OR_HIP(cuDeviceTotalMem, hipDeviceTotalMem);
inline constexpr auto can_access_peer = CUDA_OR_HIP(cuDeviceCanAccessPeer, hipDeviceCanAccessPeer);

// Streams and events

inline Result make_stream(Stream* stream) {
  auto* const made = reinterpret_cast<Queue*>(stream);
  return CUDA_OR_HIP(cuStreamCreate(made, CU_STREAM_NON_BLOCKING),
                     hipStreamCreateWithFlags(made, hipStreamNonBlocking));
}
inline Result destroy_stream(Stream stream) { return CUDA_OR_HIP(cuStreamDestroy, hipStreamDestroy)(queue(stream)); }
inline Result synchronize(Stream stream) {
  return CUDA_OR_HIP(cuStreamSynchronize, hipStreamSynchronize)(queue(stream));
}
inline Result is_capturing(Stream stream, bool* answer) {
  CUDA_OR_HIP(CUstreamCaptureStatus, hipStreamCaptureStatus) status{};
  const Result result = CUDA_OR_HIP(cuStreamIsCapturing, hipStreamIsCapturing)(queue(stream), &status);
  *answer = status != CUDA_OR_HIP(CU_STREAM_CAPTURE_STATUS_NONE, hipStreamCaptureStatusNone);
  return result;
}

inline Result make_event(Event* event) {
  return CUDA_OR_HIP(cuEventCreate(event, CU_EVENT_DISABLE_TIMING),
                     hipEventCreateWithFlags(event, hipEventDisableTiming));
}
inline void destroy_event(Event event) { static_cast<void>(CUDA_OR_HIP(cuEventDestroy, hipEventDestroy)(event)); }
inline Result record(Event event, Stream stream) {
  return CUDA_OR_HIP(cuEventRecord, hipEventRecord)(event, queue(stream));
}
inline Result wait_for(Event event, Stream stream) {
  return CUDA_OR_HIP(cuStreamWaitEvent, hipStreamWaitEvent)(queue(stream), event, 0);
}

// Memory. What gives memory back returns nothing, since it runs in destructors and perhaps after the driver has ended.

inline Result allocate(void** memory, Index bytes) {
  return CUDA_OR_HIP(cuMemAlloc, hipMalloc)(address_of(memory), bytes);
}
inline void release(void* memory) { static_cast<void>(CUDA_OR_HIP(cuMemFree, hipFree)(address(memory))); }

/// Pinned host memory, which all GPUs reach at its own address.
inline Result allocate_pinned(void** memory, Index bytes) {
  return CUDA_OR_HIP(cuMemHostAlloc(memory, bytes, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP),
                     hipHostMalloc(memory, bytes, hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent));
}
inline void release_pinned(void* memory) { static_cast<void>(CUDA_OR_HIP(cuMemFreeHost, hipHostFree)(memory)); }

inline Result pin(void* memory, Index bytes) {
  return CUDA_OR_HIP(cuMemHostRegister(memory, bytes, CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP),
                     hipHostRegister(memory, bytes, hipHostRegisterPortable | hipHostRegisterMapped));
}
inline void unpin(void* memory) { static_cast<void>(CUDA_OR_HIP(cuMemHostUnregister, hipHostUnregister)(memory)); }

/// Whether the driver has mapped `memory` for the current GPU.
inline bool is_mapped(const void* memory) {
  Address mapped{};
  return CUDA_OR_HIP(cuPointerGetAttribute(&mapped, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address(memory)),
                     hipPointerGetAttribute(&mapped, HIP_POINTER_ATTRIBUTE_DEVICE_POINTER, address(memory))) == success;
}

inline Result ipc_export(IpcHandle* handle, void* memory) {
  return CUDA_OR_HIP(cuIpcGetMemHandle, hipIpcGetMemHandle)(handle, address(memory));
}
inline Result ipc_open(void** memory, const IpcHandle& handle) {
  return CUDA_OR_HIP(cuIpcOpenMemHandle(address_of(memory), handle, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS),
                     hipIpcOpenMemHandle(memory, handle, hipIpcMemLazyEnablePeerAccess));
}
inline void ipc_close(void* memory) {
  static_cast<void>(CUDA_OR_HIP(cuIpcCloseMemHandle, hipIpcCloseMemHandle)(address(memory)));
}

// Work on streams. These only queue it, and copy between memories of any kind.

inline Result zero(void* memory, Index bytes, Stream stream) {
  return CUDA_OR_HIP(cuMemsetD8Async, hipMemsetD8Async)(address(memory), 0, bytes, queue(stream));
}
inline Result copy(void* to, const void* from, Index bytes, Stream stream) {
  return CUDA_OR_HIP(cuMemcpyAsync(address(to), address(from), bytes, queue(stream)),
                     hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, queue(stream)));
}

inline constexpr auto load_module = CUDA_OR_HIP(cuModuleLoadData, hipModuleLoadData);
inline constexpr auto get_function = CUDA_OR_HIP(cuModuleGetFunction, hipModuleGetFunction);

/// A geometry that `check_launch` has passed.
struct Sizes {
  std::array<unsigned, 3> grid, block;
  unsigned shared_bytes, cluster;
};

// The run-time compiler

#define RTC(rest) CUDA_OR_HIP(nvrtc##rest, hiprtc##rest)
using Program = RTC(Program);
using CompilerResult = RTC(Result);
inline constexpr const char* compiler_name = CUDA_OR_HIP("NVRTC", "hipRTC");
inline constexpr CompilerResult compiled = CUDA_OR_HIP(NVRTC_SUCCESS, HIPRTC_SUCCESS);
inline constexpr auto compiler_error = RTC(GetErrorString);
inline constexpr auto compiler_version = RTC(Version);
inline constexpr auto create_program = RTC(CreateProgram);
inline constexpr auto destroy_program = RTC(DestroyProgram);
inline constexpr auto compile_program = RTC(CompileProgram);
inline constexpr auto get_log_size = RTC(GetProgramLogSize);
inline constexpr auto get_log = RTC(GetProgramLog);
inline constexpr auto get_code_size = CUDA_OR_HIP(nvrtcGetCUBINSize, hiprtcGetCodeSize);
inline constexpr auto get_code = CUDA_OR_HIP(nvrtcGetCUBIN, hiprtcGetCode);
#undef RTC

// What the vendors do in different ways. Pitches and widths are in bytes.

#ifdef BRICKFIELD_HIP

/// The steps say where they fuse, and the compiler is not to add to that.
inline constexpr std::array compiler_options{"-std=c++20", "-ffp-contract=off"};

inline const char* error_text(Result result) { return hipGetErrorString(result); }
inline Result runtime_version(int* version) { return hipRuntimeGetVersion(version); }

inline Result get_architecture(std::string* architecture, bool* has_fp64, bool* has_clusters, Gpu gpu) {
  hipDeviceProp_t properties{};
  const Result result = hipGetDeviceProperties(&properties, gpu);
  *architecture = properties.gcnArchName;
  *has_fp64 = properties.arch.hasDoubles != 0;
  *has_clusters = false;
  return result;
}

/// A thread has a current GPU.
using Binding = int;
inline Result open(Binding* binding, Gpu gpu) {
  *binding = gpu;
  return success;
}
inline bool enter(Binding binding, Binding* before) {
  return hipGetDevice(before) == success && hipSetDevice(binding) == success;
}
inline void leave(Binding before) { static_cast<void>(hipSetDevice(before)); }

inline Result copy_2d(void* to, Index to_pitch, const void* from, Index from_pitch, Index width, Index rows,
                      Stream stream) {
  return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, rows, hipMemcpyDefault, queue(stream));
}

inline Result allow_shared_bytes(Function /*function*/, int /*bytes*/) { return success; }

inline Result launch(Function function, const Sizes& sizes, void** arguments, Stream stream) {
  const auto& [grid, block, shared_bytes, cluster] = sizes;
  return hipModuleLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1], block[2], shared_bytes,
                               queue(stream), arguments, nullptr);
}

#else

inline constexpr std::array compiler_options{"--std=c++20", "--device-as-default-execution-space", "--fmad=false"};

inline const char* error_text(Result result) {
  const char* text = nullptr;
  return cuGetErrorString(result, &text) == success ? text : "unknown error";
}

/// NVRTC is the only part of the toolkit that the plug-in uses.
inline Result runtime_version(int* version) {
  int major = 0;
  int minor = 0;
  if (nvrtcVersion(&major, &minor) != compiled) return CUDA_ERROR_UNKNOWN;
  *version = 1000 * major + 10 * minor;
  return success;
}

inline Result get_architecture(std::string* architecture, bool* has_fp64, bool* has_clusters, Gpu gpu) {
  int major = 0;
  int minor = 0;
  int clusters = 0;
  Result result = get_attribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, gpu);
  if (result == success) result = get_attribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, gpu);
  if (result == success) result = get_attribute(&clusters, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH, gpu);
  *architecture = "sm_" + std::to_string(10 * major + minor);
  *has_fp64 = true;
  *has_clusters = clusters != 0;
  return result;
}

/// A thread has a stack of contexts. We use the primary ones, as the CUDA runtime does.
using Binding = CUcontext;
inline Result open(Binding* binding, Gpu gpu) { return cuDevicePrimaryCtxRetain(binding, gpu); }
inline bool enter(Binding binding, Binding* /*before*/) { return cuCtxPushCurrent(binding) == success; }
inline void leave(Binding before) { cuCtxPopCurrent(&before); }

inline Result copy_2d(void* to, Index to_pitch, const void* from, Index from_pitch, Index width, Index rows,
                      Stream stream) {
  CUDA_MEMCPY2D copy{};
  copy.dstMemoryType = copy.srcMemoryType = CU_MEMORYTYPE_UNIFIED;
  copy.dstDevice = address(to);
  copy.dstPitch = to_pitch;
  copy.srcDevice = address(from);
  copy.srcPitch = from_pitch;
  copy.WidthInBytes = width;
  copy.Height = rows;
  return cuMemcpy2DAsync(&copy, queue(stream));
}

inline Result allow_shared_bytes(Function function, int bytes) {
  return cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes);
}

inline Result launch(Function function, const Sizes& sizes, void** arguments, Stream stream) {
  const auto& [grid, block, shared_bytes, cluster] = sizes;
  CUlaunchAttribute attribute{};
  attribute.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  attribute.value.clusterDim = {cluster, 1, 1};
  const CUlaunchConfig config{grid[0],  grid[1],      grid[2],       block[0],   block[1],
                              block[2], shared_bytes, queue(stream), &attribute, cluster > 1 ? 1U : 0U};
  return cuLaunchKernelEx(&config, function, arguments, nullptr);
}

#endif

}  // namespace brickfield::gpu_kernel::vendor

#undef CUDA_OR_HIP
