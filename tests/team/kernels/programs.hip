// Only compiled, never run.
#include <hip/hip_runtime.h>

#include "team/kernels/programs.hpp"

namespace brickfield::test {

void queue_program(const Launch& launch, KernelHandle handle, void* stream) {
  queue_on(KernelTeam{handle}, launch, static_cast<hipStream_t>(stream));
}

void queue_translations(KernelHandle from, KernelHandle to, void* stream) {
  write_translations<<<1, 1, 0, static_cast<hipStream_t>(stream)>>>(KernelTeam{from}, KernelTeam{to});
}

}  // namespace brickfield::test
