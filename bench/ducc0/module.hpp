#pragma once

#include <cstddef>
#include <functional>
#include <string>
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

/// A real-to-real transform between packed arrays, which may be the same one.
struct Ducc0RealJob {
  std::vector<std::size_t> shape;
  std::vector<std::size_t> axes;
  std::vector<std::string> kinds;  ///< brickfield's name of the forward transform along each of `axes`.
  void* source;
  void* target;
  bool single;
  bool backward;
  std::size_t threads;
};

}  // namespace bench

extern "C" {

/// The version and the instruction set that the module was compiled for.
__attribute__((visibility("default"))) const char* bench_ducc0_version();

/// Sets `run` to a function that does the job. Complex-to-real overwrites the spectrum.
__attribute__((visibility("default"))) void bench_ducc0_plan(const bench::Ducc0Job& job, std::function<void()>& run);

/// The same for real kinds.
__attribute__((visibility("default"))) void bench_ducc0_plan_real(const bench::Ducc0RealJob& job,
                                                                  std::function<void()>& run);
}
