#include "cpu/parallel.hpp"

#include <omp.h>
#include <pthread.h>
#include <sched.h>

#include <cstdlib>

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

std::string own_processors() {
  cpu_set_t set;
  CPU_ZERO(&set);
  sched_getaffinity(0, sizeof set, &set);
  return {reinterpret_cast<const char*>(&set), sizeof set};
}

int default_threads(const std::vector<std::string>& node) {
  const int allowed = omp_get_max_threads();
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return allowed;
  const std::string own = own_processors();
  const auto competes = [&](const std::string& other) {
    return !std::equal(own.begin(), own.end(), other.begin(), [](char a, char b) { return (a & b) == 0; });
  };
  return std::max(1, allowed / std::max(1, static_cast<int>(std::count_if(node.begin(), node.end(), competes))));
}

}  // namespace brickfield::cpu
