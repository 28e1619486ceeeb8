#include "cpu/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <cstdlib>

#include "device/topology.hpp"

namespace brickfield::cpu {
namespace {

/// A forked child has OpenMP's record of its threads but not the threads, and would wait for them for ever.
bool is_forked = false;
[[maybe_unused]] const int watches_forks = pthread_atfork(nullptr, nullptr, [] { is_forked = true; });

}  // namespace

void run_threads(int threads, Index count, Body body, const void* closure) {
  if (is_forked) return body(closure, 0, 0, count);
#pragma omp parallel num_threads(threads)
  {
    const int thread = omp_get_thread_num();
    const int team = omp_get_num_threads();
    body(closure, thread, count * thread / team, count * (thread + 1) / team);
  }
}

int default_threads(int ranks) {
  const int allowed = omp_get_max_threads();
  return std::getenv("OMP_NUM_THREADS") != nullptr ? allowed : std::clamp(topology().cores / ranks, 1, allowed);
}

}  // namespace brickfield::cpu
