// Compiled twice: for kernels that load and store, and with WITH_NVSHMEM for those that use the network too.

#ifdef WITH_NVSHMEM
#include "brickfield/nvshmem.hpp"
#endif
#include "team/kernels/build.hpp"
#include "team/kernels/programs.hpp"

namespace brickfield::test {

#ifdef WITH_NVSHMEM
using TeamInKernel = nvshmem::KernelTeam;
void start_network() { nvshmem::start(Index{8} << 20); }
KernelHandle handle_of(const Symmetric& memory) { return nvshmem::kernel_team(memory).handle; }
#else
using TeamInKernel = KernelTeam;
void start_network() {}
KernelHandle handle_of(const Symmetric& memory) { return memory.kernel_handle(); }
#endif

static void check_launch() {
  if (const cudaError_t result = cudaGetLastError(); result != cudaSuccess) throw Error(cudaGetErrorString(result));
}

void queue_program(const Launch& launch, KernelHandle handle, void* stream) {
  queue_on(TeamInKernel{handle}, launch, static_cast<cudaStream_t>(stream));
  check_launch();
}

void queue_translations(KernelHandle from, KernelHandle to, void* stream) {
  write_translations<<<1, 1, 0, static_cast<cudaStream_t>(stream)>>>(TeamInKernel{from}, TeamInKernel{to});
  check_launch();
}

}  // namespace brickfield::test
