// How a kernel reaches the elements of the source and the target. `Real` and `shape` are defined before this header.

#include "gpu/kernel/arguments.hpp"
#include "gpu/kernel/formats.hpp"

template <bool IsTarget>
constexpr Side side = IsTarget ? shape.target : shape.source;

/// A map lists the bounds of the ranges along each axis, then the piece of each cell of their grid, then an entry for
/// each piece.
constexpr int bounds_before(const Side& of, int axis) {
  return axis == 0 ? 0 : bounds_before(of, axis - 1) + bound_slots(of.ranges[axis - 1]);
}

template <bool IsTarget>
BF_INLINE char* address_in_pieces(const Long* map, const Point& point, int plane) {
  Long cell = 0;
  unrolled<shape.axes>([&](auto axis) BF_LAMBDA {
    constexpr int ranges = side<IsTarget>.ranges[axis.value];
    constexpr int first = bounds_before(side<IsTarget>, axis.value);
    int range = 0;
#pragma unroll
    for (int step = bound_slots(ranges) / 2; step > 0; step /= 2) {
      if (read_constant(map + first + range + step) <= point.along[axis]) range += step;
    }
    cell = cell * ranges + range;
  });
  constexpr int cells = bounds_before(side<IsTarget>, shape.axes);
  const Long* const piece = map + read_constant(map + cells + cell);
  Long address = read_constant(piece + plane) + read_constant(piece + 2);
  unrolled<shape.axes>([&](auto axis)
                           BF_LAMBDA { address += point.along[axis] * read_constant(piece + piece_words + axis); });
  return reinterpret_cast<char*>(address);
}

template <bool IsTarget, int Axis>
BF_INLINE Long stride(const Arguments& arguments) {
  constexpr bool is_contiguous = side<IsTarget>.contiguous == Axis;
  constexpr int numbers = side<IsTarget>.element == Element::complex && !side<IsTarget>.is_planar ? 2 : 1;
  if constexpr (is_contiguous) return numbers * sizeof(typename Stored<side<IsTarget>.format>::Type);
  return arguments.of < IsTarget ? target_stride_list : source_stride_list > (Axis);
}

/// Elements of a side near one point. Along the last axis of `Element::real_pairs`, its indices count pairs.
/// Along the woven axis they count real numbers.
template <bool IsTarget>
class Elements {
 public:
  static constexpr Element element = side<IsTarget>.element;
  static constexpr bool in_pieces = side<IsTarget>.in_pieces;
  static constexpr bool is_planar = side<IsTarget>.is_planar;
  static constexpr bool is_real = element == Element::real || element == Element::woven;
  static constexpr int last = shape.axes - 1;
  using Coding = Stored<side<IsTarget>.format>;
  using Part = typename Coding::Type;

  BF_INLINE Elements(const Arguments& arguments, const Point& point)
      : arguments_(arguments), point_(point), address_(arguments.addresses[IsTarget ? 1 : 0]) {
    if constexpr (element == Element::real_pairs) point_.along[last] *= 2;
    if constexpr (!in_pieces) {
      unrolled<shape.axes>([&](auto axis)
                               BF_LAMBDA { address_ += point_.along[axis] * stride<IsTarget, axis.value>(arguments); });
    }
  }

  /// Calls `body` with a `Constant` that says whether elements are aligned, so that the question is asked once.
  template <class Body>
  static BF_INLINE void by_alignment(const Arguments& arguments, const Body& body) {
    if (!is_real && !is_planar && arguments.word(IsTarget ? target_aligned_word : source_aligned_word) != 0) {
      body(Constant<1>{});
    } else {
      body(Constant<0>{});
    }
  }

  /// Of the real (0) or imaginary (1) part of the element so many `steps` along an axis.
  template <int Axis, class I>
  BF_INLINE char* address(I steps, int part = 0) const {
    constexpr bool is_pair = element == Element::real_pairs;
    const Long along = Long{steps} * (is_pair && Axis == last ? 2 : 1);
    const int within = is_pair || is_planar ? 0 : part * static_cast<int>(sizeof(Part));
    if constexpr (in_pieces) {
      Point point = point_;
      point.along[Axis] += along;
      if constexpr (is_pair) point.along[last] += part;
      return address_in_pieces<IsTarget>(reinterpret_cast<const Long*>(address_), point, is_planar ? part : 0) + within;
    } else {
      const Long apart = is_pair     ? stride<IsTarget, last>(arguments_)
                         : is_planar ? arguments_.word(IsTarget ? target_plane_word : source_plane_word)
                                     : 0;
      return address_ + along * stride<IsTarget, Axis>(arguments_) + part * apart + within;
    }
  }

  template <int Axis, int Aligned, class I>
  BF_INLINE Number load(I steps) const {
    const auto part = [&](int which) BF_LAMBDA {
      return Coding::decode(*reinterpret_cast<const Part*>(address<Axis>(steps, which)));
    };
    if constexpr (is_real) {
      return {part(0), 0};
    } else if constexpr (Aligned != 0) {
      const Whole<Part> x = *reinterpret_cast<const Whole<Part>*>(address<Axis>(steps));
      return {Coding::decode(x.re), Coding::decode(x.im)};
    } else {
      return {part(0), part(1)};
    }
  }

  template <int Axis, int Aligned, class I>
  BF_INLINE void store(I steps, Number x) const {
    if constexpr (!is_real && Aligned != 0) {
      *reinterpret_cast<Whole<Part>*>(address<Axis>(steps)) = {Coding::encode(x.re), Coding::encode(x.im)};
    } else {
      *reinterpret_cast<Part*>(address<Axis>(steps)) = Coding::encode(x.re);
      if constexpr (!is_real) *reinterpret_cast<Part*>(address<Axis>(steps, 1)) = Coding::encode(x.im);
    }
  }

 private:
  const Arguments& arguments_;
  Point point_;
  char* address_;
};

struct Addresses {
  Long values[addresses_per_launch];
};

/// Writes the addresses of this run's buffers into a map. As a launch, it is ordered and captured like the pass itself.
extern "C" __global__ void set_addresses(Long* first_piece, int count, Addresses addresses) {
  if (threadIdx.x != 0) return;
  for (int i = 0; i < count; ++i) first_piece[i * (piece_words + shape.axes)] = addresses.values[i];
}
