// How a kernel reaches its arguments and its constants. `Real` and `shape` are defined before this header.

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
