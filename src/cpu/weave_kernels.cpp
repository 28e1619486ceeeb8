// The steps of real kinds between rows of real numbers and a block of split slots.

#include "cpu/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/weave_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/slots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

/// One entry of a weave: its two rows, its row of the block, and its matrix.
template <class V>
class Entry {
 public:
  BF_INLINE Entry(const Weaving& weaving, Index k)
      : rows_{row_of(weaving, 2 * k), row_of(weaving, 2 * k + 1)},
        slots_(weaving.block + weaving.places[k]),
        of_real_{broadcast<V>(weaving.matrices, 2 * k, 0), broadcast<V>(weaving.matrices, 2 * k, 1)},
        of_imaginary_{broadcast<V>(weaving.matrices, 2 * k + 1, 0), broadcast<V>(weaving.matrices, 2 * k + 1, 1)} {}

  template <class Lanes>
  BF_INLINE Complex<V> read(Index start, const Lanes& part) const {
    const auto number = [&](const char* row) BF_LAMBDA { return row != nullptr ? part.read(row + start) : V{}; };
    return mapped({number(rows_[0]), number(rows_[1])});
  }

  template <class Lanes>
  BF_INLINE void write(Index start, const Lanes& part, Complex<V> x, const Weaving& weaving) const {
    x = mapped(x);
    if (weaving.scale != 1) x = scaled(x, splat<V>(weaving.scale));
    const auto number = [&](char* row, V value) BF_LAMBDA {
      if (row != nullptr) weaving.streams ? stream(row + start, value) : part.write(row + start, value);
    };
    number(rows_[0], x.re);
    number(rows_[1], x.im);
  }

  BF_INLINE char* slot(Index start) const { return slots_ + 2 * start; }

 private:
  BF_INLINE static char* row_of(const Weaving& weaving, Index number) {
    const std::int32_t row = weaving.numbers[number];
    return row < 0 ? nullptr : weaving.rows.base + weaving.rows.offsets[row];
  }

  /// Starting from zero makes all zeros positive, whichever way they came.
  BF_INLINE Complex<V> mapped(Complex<V> x) const {
    return scaled_plus(of_real_, x.re, scaled_plus(of_imaginary_, x.im, Complex<V>{}));
  }

  char* rows_[2];
  char* slots_;
  Complex<V> of_real_;
  Complex<V> of_imaginary_;
};

/// With `IsNarrow`, the rows are one vector wide.
template <class V, bool In, bool Mirrors, bool IsNarrow>
void weave_rows(const Weaving& original) {
  const Weaving weaving = original;
  const Index whole_bytes = IsNarrow ? vector_bytes : weaving.row_bytes & -Index{vector_bytes};
  const Part<V> rest((weaving.row_bytes - whole_bytes) / static_cast<Index>(sizeof(Scalar<V>)));
  const Index half = weaving.entries - 1;
  for (Index k = 0; k <= (Mirrors ? half / 2 : half); ++k) {
    const Entry<V> first(weaving, k);
    const Entry<V> second(weaving, Mirrors ? half - k : k);
    Complex<V> factor{};
    if constexpr (Mirrors) factor = {broadcast<V>(weaving.mirror, k, 0), broadcast<V>(weaving.mirror, k, 1)};
    const auto column = [&](Index start, const auto& part) BF_LAMBDA {
      step(weaving.ahead, Mirrors ? 4 : 2);

      Complex<V> low = In ? first.read(start, part) : load_slot<V>(first.slot(start));
      if constexpr (Mirrors) {
        Complex<V> high = In ? second.read(start, part) : load_slot<V>(second.slot(start));
        mix_mirrored(low, high, factor, splat<V>(In ? 1 : 0.5));
        In ? store_slot(second.slot(start), high) : second.write(start, part, high, weaving);
      }
      In ? store_slot(first.slot(start), low) : first.write(start, part, low, weaving);
    };
    for (Index start = 0; start < whole_bytes; start += vector_bytes) column(start, AllLanes<V>{});
    if (!IsNarrow && !rest.is_empty()) column(whole_bytes, rest);
  }
}

template <class V, bool In>
void weave(const Weaving& weaving) {
  const bool is_narrow = weaving.row_bytes == vector_bytes;
  if (weaving.mirror != nullptr) {
    is_narrow ? weave_rows<V, In, true, true>(weaving) : weave_rows<V, In, true, false>(weaving);
  } else {
    is_narrow ? weave_rows<V, In, false, true>(weaving) : weave_rows<V, In, false, false>(weaving);
  }
}

template <class T>
void move_strand(char* to, Index to_stride, const char* from, Index from_stride, Index count, double gain) {
  const auto factor = static_cast<T>(gain);
#pragma GCC unroll 4
  for (Index i = 0; i < count; ++i) store(to + i * to_stride, load<T>(from + i * from_stride) * factor);
}

template <class V>
void add_weaves_of(Kernels& kernels) {
  kernels.weave_in = weave<V, true>;
  kernels.weave_out = weave<V, false>;
  kernels.move_strand = move_strand<Scalar<V>>;
}

void add_weaves(Type type, Kernels& kernels) {
  return type == f32 ? add_weaves_of<Vector<float>>(kernels) : add_weaves_of<Vector<double>>(kernels);
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void brickfield::cpu::add_weave_kernels(Simd simd, Type type, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_weaves)(type, kernels);
}
#endif
