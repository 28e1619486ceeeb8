// How a kernel reaches its arguments, its constants, and the elements of the source and the target.
// `Real` and `shape` are defined before this header.

using Number = Complex<Real>;

/// A complex number that one instruction moves.
template <class T>
struct alignas(2 * sizeof(T)) Whole {
  T re, im;
};

struct Arguments {
  /// The first two words, as pointers, so that the compiler knows them to be global memory.
  char* addresses[2];
  Long later_words[leading_words - 2 + axis_lists * shape.axes];

  BF_INLINE Long word(int which) const { return later_words[which - 2]; }

  template <PerAxis List>
  BF_INLINE Long of(int axis) const {
    return word(leading_words + List * shape.axes + axis);
  }
  BF_INLINE Real scale() const { return static_cast<Real>(__longlong_as_double(word(scale_word))); }
};

/// An index of the pass.
struct Point {
  Long along[shape.axes];
};

template <class T>
BF_INLINE T read_constant(const T* from) {
#ifdef __CUDA_ARCH__
  return __ldg(from);
#else
  return *from;
#endif
}

BF_INLINE Complex<float> read_constant(const Whole<float>* from) {
  const float2 x = read_constant(reinterpret_cast<const float2*>(from));
  return {x.x, x.y};
}

BF_INLINE Complex<double> read_constant(const Whole<double>* from) {
  const double2 x = read_constant(reinterpret_cast<const double2*>(from));
  return {x.x, x.y};
}

template <class I>
BF_INLINE Number constant(const Arguments& arguments, int first, I index) {
  return read_constant(reinterpret_cast<const Whole<Real>*>(arguments.word(constants_word)) + first + index);
}

template <bool IsTarget>
constexpr Side side = IsTarget ? shape.target : shape.source;

/// A map lists the bounds of the ranges along each axis, then the piece of each cell of their grid, then for each piece
/// its buffer's address, the offset of index 0, and its strides.
constexpr int bounds_before(const Side& of, int axis) {
  return axis == 0 ? 0 : bounds_before(of, axis - 1) + bound_slots(of.ranges[axis - 1]);
}

template <bool IsTarget>
BF_INLINE char* address_in_pieces(const Long* map, const Point& point) {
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
  Long address = read_constant(piece) + read_constant(piece + 1);
  unrolled<shape.axes>([&](auto axis) BF_LAMBDA { address += point.along[axis] * read_constant(piece + 2 + axis); });
  return reinterpret_cast<char*>(address);
}

template <bool IsTarget, int Axis>
BF_INLINE Long stride(const Arguments& arguments) {
  constexpr bool is_contiguous = side<IsTarget>.contiguous == Axis;
  constexpr bool is_complex = side<IsTarget>.element == Element::complex;
  if constexpr (is_contiguous) return is_complex ? sizeof(Number) : sizeof(Real);
  return arguments.of < IsTarget ? target_stride_list : source_stride_list > (Axis);
}

/// Elements of a side near one point. Along the last axis of `Element::real_pairs`, its indices count pairs.
template <bool IsTarget>
class Elements {
 public:
  static constexpr Element element = side<IsTarget>.element;
  static constexpr bool in_pieces = side<IsTarget>.in_pieces;
  static constexpr int last = shape.axes - 1;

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
    if (element != Element::real && arguments.word(IsTarget ? target_aligned_word : source_aligned_word) != 0) {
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
    const int within = is_pair ? 0 : part * static_cast<int>(sizeof(Real));
    if constexpr (in_pieces) {
      Point point = point_;
      point.along[Axis] += along;
      if constexpr (is_pair) point.along[last] += part;
      return address_in_pieces<IsTarget>(reinterpret_cast<const Long*>(address_), point) + within;
    } else {
      return address_ + along * stride<IsTarget, Axis>(arguments_) +
             (is_pair ? part * stride<IsTarget, last>(arguments_) : within);
    }
  }

  template <int Axis, int Aligned, class I>
  BF_INLINE Number load(I steps) const {
    if constexpr (element == Element::real) {
      return {*reinterpret_cast<const Real*>(address<Axis>(steps)), 0};
    } else if constexpr (Aligned != 0) {
      const Whole<Real> x = *reinterpret_cast<const Whole<Real>*>(address<Axis>(steps));
      return {x.re, x.im};
    } else {
      return {*reinterpret_cast<const Real*>(address<Axis>(steps)),
              *reinterpret_cast<const Real*>(address<Axis>(steps, 1))};
    }
  }

  template <int Axis, int Aligned, class I>
  BF_INLINE void store(I steps, Number x) const {
    if constexpr (element != Element::real && Aligned != 0) {
      *reinterpret_cast<Whole<Real>*>(address<Axis>(steps)) = {x.re, x.im};
    } else {
      *reinterpret_cast<Real*>(address<Axis>(steps)) = x.re;
      if constexpr (element != Element::real) *reinterpret_cast<Real*>(address<Axis>(steps, 1)) = x.im;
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
  for (int i = 0; i < count; ++i) first_piece[i * (2 + shape.axes)] = addresses.values[i];
}
