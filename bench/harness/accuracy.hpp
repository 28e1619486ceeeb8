#pragma once

#include <vector>

#include "harness/arena.hpp"

namespace bench {

/// A transform in long double, by FFTW, of data that one process holds packed.
class ExactResult {
 public:
  ExactResult(const Case& job, const Arena& arena, const Part& source);

  /// The relative L2 error of another library's result.
  double error_of(const Arena& arena, const Part& target) const;

 private:
  std::vector<long double> scalars_;
};

}  // namespace bench
