#pragma once

#include <string>

#include "peers/shared_library.hpp"

namespace bench {

/// The constants of MKL's DFT interface that we use, so that building needs no MKL.
namespace dfti {
enum : int {
  number_of_transforms = 7,
  conjugate_even_storage = 10,
  placement = 11,
  input_strides = 12,
  output_strides = 13,
  input_distance = 14,
  output_distance = 15,
  transpose = 19,
  destroy_input = 28,
  complex = 32,
  real = 33,
  single_precision = 35,
  double_precision = 36,
  complex_complex = 39,
  not_in_place = 44,
  allow = 51,
  local_size = 1000,
  local_start = 1001,
  local_planes = 1002,
  workspace = 1004,
  local_output_start = 1005,
  local_output_planes = 1006,
};
}  // namespace dfti

/// MKL, or any library that exports its functions. It is loaded at run time because it also exports FFTW's names.
class MklLibrary : public SharedLibrary {
 public:
  explicit MklLibrary(const std::string& path);

  /// The release, and the code path that it takes on this processor.
  std::string version() const;

  /// Makes the calling thread's next calls use exactly this many threads.
  void use_threads(int threads) {
    if (threads != threads_) change_threads(threads);
  }

  /// Throws MKL's message unless `status` is success.
  void check(long status) const;

 private:
  void change_threads(int threads);

  int threads_ = 0;
};

}  // namespace bench
