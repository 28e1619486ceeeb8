#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brickfield/kind.hpp"
#include "plan/recipe.hpp"
#include "plan/view.hpp"

namespace brickfield {

/// A transform along one axis of a tile.
struct Transform {
  int axis;
  /// Whether it is a DFT between real points and their half spectrum.
  bool real;
  /// Of the complex DFT that does the work.
  Recipe recipe;
  /// The points of a line, on the real side if there is one.
  Index length;
  /// `dft` or a real kind; an inverse pass applies its inverse.
  Kind kind = Kind::dft;

  /// Whether real points are read as half as many complex ones.
  bool is_packed() const { return real && recipe.length < length; }
  bool is_woven() const { return kind != Kind::dft; }
};

/// The complex points in which `length` real ones are transformed.
constexpr Index packed_length(Index length) { return length % 2 == 0 && length >= 4 ? length / 2 : length; }

/// Joins the halves of a split axis. After the transform along `axis`, element `i` is multiplied by
/// `exp(-2 pi i * i[axis] * sum((i + first) * weights) / order)`, or by its conjugate in an inverse pass.
struct Twiddle {
  int axis;
  Index order;
  Indices weights;
  /// `sum(first * weights)`, where `first` is the global index of the pass's corner.
  Index bias = 0;
};

/// Multiplies by a factor that depends on the index along one axis; `tables.hpp` computes them.
struct Multiply {
  enum class Kind {
    chirp,           ///< Bluestein's chirp for `length` points.
    chirp_spectrum,  ///< The spectrum of that chirp, padded to the axis's extent.
    hermitian,       ///< How often each entry of a half spectrum occurs in the spectrum of `length` points.
    mirror,          ///< The step of `steps/real.hpp` for `length` real points. The source must be one plain piece.
    weave_in,        ///< The factors of the `Scheme` of `of` for `length` points, going in
    weave_out,       ///< and coming out.
    twiddle,         ///< A `Twiddle` after the transform of the highest digit of the axis, which has `length` values.
  };
  Kind kind;
  int axis;
  Index length;
  brickfield::Kind of = brickfield::Kind::dft;
};

/// One trip through memory: load a tile from the source, work on it, store it to the target.
///
/// A pass without transforms copies each element, converting between real and complex; where the target is longer than
/// the source it stores zeros. Source and target may be the same memory only if each tile has the same place in both.
/// Without transforms a tile is one element, or an element and its mirror image.
struct Pass {
  Device device;
  View source;
  View target;
  /// In the order in which they run.
  std::vector<Transform> transforms{};
  /// Only with transforms that are all DFTs.
  std::optional<Twiddle> twiddle{};
  /// Only without transforms.
  std::optional<Multiply> multiply{};
  bool inverse = false;
  double scale = 1;
  /// The extents of a tile, in complex elements unless both sides are real; it spans each transformed axis. The last
  /// axis is the tile's rows: the real axis if there is one, and otherwise the fastest in the source.
  Indices tile{};
  /// The tile's axis that is the fastest in the target, if that is not the last; otherwise -1.
  int turn = -1;
  /// Whether the target is too large to be of use in a cache.
  bool streams = false;
  /// Whether to ask for rows ahead of their use.
  bool prefetches = false;
  Method method{};
  /// Whether lines must be transformed one by one, and axes strictly in order.
  bool reproducible = false;
  /// If not 0, the pass so many nodes earlier does the same to the first array, and its kernel serves both.
  std::size_t twin = 0;

  int axes() const { return source.axes(); }
  int last() const { return axes() - 1; }

  /// The extents of the complex side, if there is one.
  const Indices& extents() const { return is_complex(target.type) ? target.extents : source.extents; }

  /// The elements that `tile` counts.
  Type tile_type() const { return is_complex(target.type) ? target.type : source.type; }

  /// Whether any of its transforms is of a real kind.
  bool is_woven() const;

  /// Null if the axis is not transformed.
  const Transform* transform_along(int axis) const;
};

/// Drops axes of extent 1, merges neighbours that no step tells apart, and sorts the rest by the source's strides.
void simplify(Pass& pass);

/// One line, for people to read, as seen from `rank`.
std::string to_string(const Pass& pass, int rank);

}  // namespace brickfield
