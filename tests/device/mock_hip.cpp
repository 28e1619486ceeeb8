// The queries of HIP 6.2 with GPUs like an MI210, but with no UUIDs.
#include <hip/hip_runtime_api.h>

#include <map>

#include "mock_gpus.hpp"

namespace {

template <class T>
hipError_t answer(T* place, T value) {
  *place = value;
  return hipSuccess;
}

}  // namespace

hipError_t hipInit(unsigned /*flags*/) { return hipSuccess; }
hipError_t hipDriverGetVersion(int* driverVersion) { return answer(driverVersion, 60'241'134); }
hipError_t hipRuntimeGetVersion(int* runtimeVersion) { return answer(runtimeVersion, 50'221'153); }
hipError_t hipGetDeviceCount(int* count) { return answer(count, mock::count()); }
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) { return answer(device, ordinal); }
hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t /*device*/) { return answer(bytes, size_t{64} << 30); }
hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t /*device*/) { return answer(uuid, {}); }

hipError_t hipDeviceCanAccessPeer(int* canAccessPeer, int deviceId, int peerDeviceId) {
  return answer(canAccessPeer, mock::are_linked(deviceId, peerDeviceId));
}

hipError_t hipDeviceGetName(char* name, int len, hipDevice_t /*device*/) {
  std::snprintf(name, len, "Mock MI210");
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* pciBusId, int len, int device) {
  mock::write_address(pciBusId, len, device);
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* prop, int /*deviceId*/) {
  std::snprintf(prop->gcnArchName, sizeof prop->gcnArchName, "gfx90a:sramecc+:xnack-");
  prop->arch.hasDoubles = 1;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* pi, hipDeviceAttribute_t attr, int /*deviceId*/) {
  static const std::map<hipDeviceAttribute_t, int> values{
      {hipDeviceAttributeMultiprocessorCount, 104},
      {hipDeviceAttributeWarpSize, 64},
      {hipDeviceAttributeMaxGridDimX, 2'147'483'647},
      {hipDeviceAttributeMaxGridDimY, 65'536},
      {hipDeviceAttributeMaxGridDimZ, 65'536},
      {hipDeviceAttributeMaxBlockDimX, 1024},
      {hipDeviceAttributeMaxBlockDimY, 1024},
      {hipDeviceAttributeMaxBlockDimZ, 1024},
      {hipDeviceAttributeMaxThreadsPerBlock, 1024},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, 2048},
      {hipDeviceAttributeMaxRegistersPerBlock, 65'536},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, 64 << 10},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, 64 << 10},
      {hipDeviceAttributeL2CacheSize, 8 << 20},
      {hipDeviceAttributeClockRate, 1'700'000},
      {hipDeviceAttributeMemoryClockRate, 1'600'000},
      {hipDeviceAttributeMemoryBusWidth, 4096},
      {hipDeviceAttributeIntegrated, 0},
      {hipDeviceAttributeCanMapHostMemory, 1}};
  return values.contains(attr) ? answer(pi, values.at(attr)) : hipErrorInvalidValue;
}
