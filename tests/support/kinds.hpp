#pragma once

#include <optional>
#include <vector>

#include "support/line_kind.hpp"
#include "support/reference.hpp"

// The reference for an `Fft` with kinds. `kinds` has one entry for each of `axes`, or none if all are `dft`. `shape`
// and `type` are the input's, and `axes` are not negative.
namespace brickfield::test {

/// All thirteen.
std::vector<Kind> all_kinds();

/// The ten from `dct1` to `hartley`.
std::vector<Kind> real_kinds();

/// Whether a line of this length has a transform of this kind.
constexpr bool is_defined(Kind kind, Index length) { return kind != Kind::dct1 || length >= 2; }

/// Those of `axes` that have this kind, in their order.
std::vector<int> axes_of_kind(const std::vector<int>& axes, const std::vector<Kind>& kinds, Kind kind);

/// FFTW's unscaled transform of a real kind along one axis, applied alike to real and imaginary parts.
Values real_kind(const Values& values, const Indices& shape, int axis, Kind kind, Direction direction,
                 Method method = Method::cheapest);

/// What an `Fft` computes in this direction, unscaled. A real input is halved on the last axis of kind `dft`.
Values reference(const Values& source, const Indices& shape, const std::vector<int>& axes,
                 const std::vector<Kind>& kinds, Type type, Direction direction);

/// The shape of the output.
Indices spectrum_shape(const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds, Type type);

/// The elements of the output: `given`, if it is. Otherwise of the input's precision, and complex if any kind is `dft`.
Type spectrum_type(const std::vector<Kind>& kinds, Type type, std::optional<Type> given = {});

/// The product of the logical sizes: the factor of an unscaled round trip, and the size that `error_bound` takes.
Index transform_size(const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds);

}  // namespace brickfield::test
