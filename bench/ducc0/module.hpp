#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace bench {

/// A transform between packed arrays, as the ducc0 module takes it.
struct Ducc0Job {
  std::vector<std::size_t> signal_shape;
  std::vector<std::size_t> spectrum_shape;
  std::vector<std::size_t> axes;
  void* signal;
  void* spectrum;
  bool single;
  bool real;
  bool backward;
  std::size_t threads;
};

}  // namespace bench

extern "C" {

/// The version and the instruction set that the module was compiled for.
__attribute__((visibility("default"))) const char* bench_ducc0_version();

/// Sets `run` to a function that does the job. Complex-to-real overwrites the spectrum.
__attribute__((visibility("default"))) void bench_ducc0_plan(const bench::Ducc0Job& job, std::function<void()>& run);
}
