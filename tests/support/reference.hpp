#pragma once

#include <vector>

#include "brickfield/type.hpp"
#include "support/line_dft.hpp"
#include "support/values.hpp"

// Unscaled transforms of whole arrays in long double. `shape` is always the signal's, and `axes` are not negative.
namespace brickfield::test {

/// `numpy.fft.fftn`, or `ifftn` without its scale.
Values dft(Values values, const Indices& shape, const std::vector<int>& axes, Direction direction,
           Method method = Method::cheapest);

/// `numpy.fft.rfftn`: the last of `axes` is halved.
Values real_to_complex(const Values& signal, const Indices& shape, const std::vector<int>& axes);

/// `numpy.fft.irfftn` without its scale. The spectrum need not be Hermitian: once the other axes are transformed, the
/// imaginary parts of the first entry and of the Nyquist entry on the halved axis are dropped.
Values complex_to_real(const Values& spectrum, const Indices& shape, const std::vector<int>& axes);

/// Whichever of the three an `Fft` with this input type computes in this direction.
Values reference(const Values& source, const Indices& shape, const std::vector<int>& axes, Type type,
                 Direction direction);

/// The shape of the output of an `Fft` with this input type.
Indices spectrum_shape(Indices shape, const std::vector<int>& axes, Type type);

/// The product of the transformed extents.
Index transform_size(const Indices& shape, const std::vector<int>& axes);

/// The largest relative L2 error that the library allows itself on Gaussian input: `epsilon * (2 + sqrt(log2 size))`.
/// A result stored in 16 bits gets the bound of single precision, and one rounding more.
double error_bound(Type type, Index size);

/// Accumulates a relative L2 error. Ranks add theirs together.
struct Discrepancy {
  long double squared_error = 0;
  long double squared_norm = 0;

  void add(const Complex& actual, const Complex& expected) {
    squared_error += std::norm(actual - expected);
    squared_norm += std::norm(expected);
  }

  Discrepancy& operator+=(const Discrepancy& other) {
    squared_error += other.squared_error;
    squared_norm += other.squared_norm;
    return *this;
  }

  /// NaN, which is below no bound, if a value was NaN or none was added.
  double relative() const { return static_cast<double>(std::sqrt(squared_error / squared_norm)); }
};

/// The relative L2 error of a whole array; infinite if the sizes differ.
double relative_error(const Values& actual, const Values& expected);

}  // namespace brickfield::test
