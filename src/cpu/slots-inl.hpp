// Both kinds of slot as number types of the steps, and their ways to and from memory. `L` stands for either a vector,
// for split slots, or `Interleaved`. Highway includes this once for each instruction set.

#include "cpu/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {

template <class V>
struct Complex<Interleaved<V>> {
  V parts;
};

template <class V>
using Pairs = Complex<Interleaved<V>>;

constexpr int other_part(int lane, int /*lanes*/) { return lane ^ 1; }
constexpr int real_part(int lane, int /*lanes*/) { return lane & ~1; }
constexpr int imaginary_part(int lane, int /*lanes*/) { return lane | 1; }
constexpr int reversed_elements(int lane, int count) { return (count - 1 - lane) ^ 1; }

/// -1 for real parts and 1 for imaginary ones.
template <class V>
BF_INLINE V signs() {
  return []<int... Lane>(std::integer_sequence<int, Lane...>) BF_LAMBDA { return V{(Lane % 2 == 0 ? -1 : 1)...}; }
  (std::make_integer_sequence<int, lanes<V>>{});
}

/// `a * b - c` for real parts and `a * b + c` for imaginary ones. Highway 1.0.3 lacks the instruction.
template <class V>
BF_INLINE V mul_add_sub(V a, V b, V c) {
#if HWY_TARGET == HWY_AVX3
  if constexpr (lanes<V> == 16) return _mm512_fmaddsub_ps(a, b, c);
  if constexpr (lanes<V> == 8) return _mm512_fmaddsub_pd(a, b, c);
#elif HWY_TARGET == HWY_AVX2
  if constexpr (lanes<V> == 8) return _mm256_fmaddsub_ps(a, b, c);
  if constexpr (lanes<V> == 4) return _mm256_fmaddsub_pd(a, b, c);
#else
  return mul_add(a, b, c * signs<V>());
#endif
}

template <class V>
BF_INLINE Pairs<V> operator+(Pairs<V> a, Pairs<V> b) {
  return {a.parts + b.parts};
}

template <class V>
BF_INLINE Pairs<V> operator-(Pairs<V> a, Pairs<V> b) {
  return {a.parts - b.parts};
}

template <class V>
BF_INLINE Pairs<V> operator-(Pairs<V> a) {
  return {-a.parts};
}

template <class V>
BF_INLINE Pairs<V> times(Pairs<V> a, Interleaved<V> re, Interleaved<V> im) {
  return {mul_add_sub(a.parts, re.parts, permute<other_part>(a.parts) * im.parts)};
}

template <class V>
BF_INLINE Pairs<V> operator*(Pairs<V> a, Pairs<V> b) {
  return times(a, Interleaved<V>{permute<real_part>(b.parts)}, Interleaved<V>{permute<imaginary_part>(b.parts)});
}

template <class V>
BF_INLINE Pairs<V> scaled(Pairs<V> a, Interleaved<V> factor) {
  return {a.parts * factor.parts};
}

template <class V>
BF_INLINE Pairs<V> scaled_plus(Pairs<V> a, Interleaved<V> factor, Pairs<V> b) {
  return {mul_add(a.parts, factor.parts, b.parts)};
}

template <class V>
BF_INLINE Pairs<V> conjugate(Pairs<V> a) {
  return {a.parts * -signs<V>()};
}

template <class V>
BF_INLINE Pairs<V> times_i(Pairs<V> a) {
  return {permute<other_part>(a.parts) * signs<V>()};
}

template <class V>
BF_INLINE Pairs<V> plus_i(Pairs<V> a, Pairs<V> b) {
  return {mul_add(permute<other_part>(b.parts), signs<V>(), a.parts)};
}

template <class V>
BF_INLINE Pairs<V> minus_i(Pairs<V> a, Pairs<V> b) {
  return {neg_mul_add(permute<other_part>(b.parts), signs<V>(), a.parts)};
}

template <class L>
using VectorIn = typename LaneTraits<L>::Vector;

template <class L>
inline constexpr bool is_split = LaneTraits<L>::is_split;

template <class L>
inline constexpr Index slot_vectors = is_split<L> ? 2 : 1;

template <class L>
inline constexpr Index slot_bytes = slot_vectors<L>* vector_bytes;

template <class L>
inline constexpr Index element_bytes = 2 * sizeof(Scalar<VectorIn<L>>);

template <class L>
BF_INLINE Complex<L> load_slot(const char* from) {
  if constexpr (is_split<L>) {
    return {load<L>(from), load<L>(from + vector_bytes)};
  } else {
    return {load<VectorIn<L>>(from)};
  }
}

template <class L>
BF_INLINE void store_slot(char* to, Complex<L> x) {
  if constexpr (is_split<L>) {
    store(to, x.re);
    store(to + vector_bytes, x.im);
  } else {
    store(to, x.parts);
  }
}

/// Part `part` of entry `i` of a table of complex numbers, in all lanes.
template <class L>
BF_INLINE L broadcast(const void* table, Index i, int part) {
  return splat<L>(static_cast<const Scalar<VectorIn<L>>*>(table)[2 * i + part]);
}

template <class L>
BF_INLINE Complex<L> times_entry(Complex<L> x, const void* table, Index i) {
  return times(x, broadcast<L>(table, i, 0), broadcast<L>(table, i, 1));
}

/// One slot of rows in memory that are `row_bytes` long. Split slots have their lanes in the order of
/// `Kernels::element_in`.
template <class L>
class Column {
 public:
  /// The slot begins `start` bytes into the rows.
  BF_INLINE Column(Index start, Index row_bytes)
      : first_((row_bytes - start) / part_bytes),
        second_(is_split<L> ? (row_bytes - start - vector_bytes) / part_bytes : 0) {}

  BF_INLINE Complex<L> read(const char* from) const {
    if constexpr (is_split<L>) {
      return shuffle_both<Unzip>(first_.read(from), second_.read(from + vector_bytes));
    } else {
      return {first_.read(from)};
    }
  }

  BF_INLINE void write(char* to, Complex<L> x, bool streams) const {
    if constexpr (is_split<L>) {
      x = shuffle_both<Zip>(x.re, x.im);
      if (streams) {
        stream(to, x.re);
        if (!second_.is_empty()) stream(to + vector_bytes, x.im);
      } else {
        first_.write(to, x.re);
        second_.write(to + vector_bytes, x.im);
      }
    } else {
      streams ? stream(to, x.parts) : first_.write(to, x.parts);
    }
  }

 private:
  using V = VectorIn<L>;
  static constexpr Index part_bytes = sizeof(Scalar<V>);

  Part<V> first_;
  Part<V> second_;
};

}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
