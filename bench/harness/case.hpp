#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "brickfield/kind.hpp"
#include "brickfield/type.hpp"

namespace bench {

namespace bf = brickfield;
using bf::Index;
using bf::Indices;

/// How the two sides of a transform are spread over the ranks.
enum class Layout {
  whole,       ///< One process holds everything.
  slabs,       ///< Both sides are cut along the first axis.
  transposed,  ///< The signal is cut along the first axis, and each library lays the spectrum out as it likes.
  bricks,      ///< Both sides are cut along all axes.
};

constexpr const char* name_of(Layout layout) {
  return std::array{"whole", "slabs", "transposed", "bricks"}[static_cast<int>(layout)];
}

/// A value for each side of a transform.
template <class T>
struct Both {
  T signal;
  T spectrum;
};

Index product(const Indices& extents);

/// The strides of an array packed in C order.
Indices packed_strides(const Indices& shape);

/// A global array.
struct Grid {
  Indices shape;
  bf::Type type;
  bool planar = false;  ///< Whether all imaginary parts follow all real parts.

  Index scalars_per_element() const { return bf::is_complex(type) ? 2 : 1; }
  Index scalars() const { return product(shape) * scalars_per_element(); }
};

/// One transform to measure.
struct Case {
  Indices shape;
  bf::Type type = bf::c128;
  std::vector<int> axes{};        ///< In increasing order.
  std::vector<bf::Kind> kinds{};  ///< One for each of `axes`: `dft` or a real kind.
  Layout layout = Layout::whole;
  bool reproducible = false;
  bool planar = false;
  int arrays = 1;
  bool backward = false;
  int threads = 1;

  bool has_dft() const { return std::count(kinds.begin(), kinds.end(), bf::Kind::dft) != 0; }
  bool has_real_kind() const { return std::any_of(kinds.begin(), kinds.end(), bf::is_real_kind); }
  bool has_one_kind() const { return std::equal(kinds.begin() + 1, kinds.end(), kinds.begin()); }

  bool is_real() const { return !bf::is_complex(type); }
  bool is_halved() const { return is_real() && has_dft(); }
  bool is_complex_to_real() const { return is_halved() && backward; }

  /// Whether it is computed in single precision.
  bool is_single() const { return bf::real_of(type) != bf::f64; }

  /// Whether it is stored as peers need: one array, interleaved, in single or double precision.
  bool is_plain() const { return arrays == 1 && !planar && type == bf::computed_as(type); }

  /// The same transform, stored so.
  Case plain() const;

  /// The last axis of kind `dft`, which there must be.
  int halved_axis() const;

  /// The kind whose forward transform runs along `axes[i]`. Only types II and III change with the direction.
  bf::Kind directed_kind(std::size_t i) const;

  Both<Grid> grids() const;

  /// The extents of the transformed axes.
  Indices lengths() const;

  /// The side that is read.
  template <class T>
  T source(const Both<T>& both) const {
    return backward ? both.spectrum : both.signal;
  }

  /// The side that is written.
  template <class T>
  T target(const Both<T>& both) const {
    return backward ? both.signal : both.spectrum;
  }

  /// The text that `parse_cases` reads.
  std::string name() const;
};

}  // namespace bench
