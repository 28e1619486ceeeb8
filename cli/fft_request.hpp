#pragma once

#include <string>
#include <vector>

#include "brickfield/type.hpp"

namespace brickfield::cli {

/// The arguments of `scipy.fft.fftn`, `ifftn`, `rfftn` or `irfftn`. An empty list is one that was not given.
struct FftRequest {
  bool inverse = false;
  bool real = false;
  std::vector<int> axes;
  Indices lengths;
  std::string norm = "backward";
};

/// The shape and element type of an array.
struct ArrayKind {
  Indices shape;
  Type type = c128;
};

/// What a request means for one array. A forward transform goes from the signal to the spectrum.
struct FftProblem {
  ArrayKind signal;
  ArrayKind spectrum;
  /// Not negative, in the order given.
  std::vector<int> axes;
  double scale = 1;
};

/// Applies SciPy's rules. The input is to be cropped or padded to the side of the problem that the transform reads.
/// Throws an `Error` that names the flag at fault.
FftProblem resolve(const FftRequest& request, const ArrayKind& input);

}  // namespace brickfield::cli
