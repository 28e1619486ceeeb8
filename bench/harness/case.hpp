#pragma once

#include <string>
#include <string_view>
#include <vector>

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

  bool is_single() const { return bf::real_of(type) == bf::f32; }
  Index scalars_per_element() const { return bf::is_complex(type) ? 2 : 1; }
  Index scalars() const { return product(shape) * scalars_per_element(); }
};

/// One transform to measure.
struct Case {
  Indices shape;
  bf::Type type = bf::c128;
  std::vector<int> axes;  ///< In increasing order.
  Layout layout = Layout::whole;
  bool backward = false;
  int threads = 1;

  bool is_real() const { return !bf::is_complex(type); }
  bool is_single() const { return grids().signal.is_single(); }
  bool is_complex_to_real() const { return is_real() && backward; }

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

/// Reads `SHAPE[:TYPE][:axes=A,B][:LAYOUT]`, such as `4096x1024:c64:axes=1` or `256^3:bricks`.
/// Leaving out the type, or the layout of a distributed case, gives one case for each.
std::vector<Case> parse_cases(std::string_view text, bool distributed);

}  // namespace bench
