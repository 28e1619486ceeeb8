// Follows a kernel's source, and launches it on the host.
#pragma once

#ifdef HAS_TILE
Whole<Real> (*shared_memory)[];  // NOLINT(misc-definitions-in-headers)
#endif

static const Arguments* current_arguments;
static char stacks[shape.threads][1 << 19];

/// Threads take turns from one barrier to the next, the last first in odd blocks, so that a race changes the result.
extern "C" void launch(const Arguments* arguments, unsigned blocks, [[maybe_unused]] void* tile) {
  current_arguments = arguments;
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
#ifdef HAS_TILE
    shared_memory =
        static_cast<decltype(shared_memory)>(__builtin_memset(tile, 0xff, shape.tile_places * sizeof(Number)));
#endif
    for (int thread = 0; thread < shape.threads; ++thread) {
      getcontext(&contexts[thread]);
      contexts[thread].uc_stack = {.ss_sp = stacks[thread], .ss_flags = 0, .ss_size = sizeof stacks[thread]};
      contexts[thread].uc_link = &scheduler;
      makecontext(
          &contexts[thread], [] { pass(*current_arguments); }, 0);
    }
    for (int round = 0; round == 0 || round < shape.stages; ++round) {
      for (int turn = 0; turn < shape.threads; ++turn) {
        threadIdx.x = blockIdx.x % 2 == 0 ? turn : shape.threads - 1 - turn;
        swapcontext(&scheduler, &contexts[threadIdx.x]);
      }
    }
  }
}

extern "C" void launch_set_addresses(Long* first_piece, int count, const void* buffers) {
  Addresses addresses{};
  __builtin_memcpy(&addresses, buffers, count * sizeof(Long));
  threadIdx.x = 0;
  set_addresses(first_piece, count, addresses);
}
