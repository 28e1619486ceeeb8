// The step that turns the DFT of a real line, read as h complex points, into its half spectrum, or the reverse.

/// Replaces entries `k` (`low`) and `h - k` (`high`). `factor` is entry `k` of `mirror_factors`, and `gain` is 1/2
/// forward and 1 backward.
template <class V>
BF_INLINE void mix_mirrored(Complex<V>& low, Complex<V>& high, Complex<V> factor, V gain) {
  const Complex<V> mirrored = conjugate(high);
  const Complex<V> sum = low + mirrored;
  const Complex<V> turned = (low - mirrored) * factor;
  low = scaled_plus(sum, gain, turned);
  high = conjugate(scaled_plus(sum, gain, -turned));
}

template <class T>
struct MirroredPair {
  Complex<T> low, high;
};

/// That step for `k <= half / 2`, on scalars, with the ends of the line. `entry(i)` reads its input. Going back, the
/// `high` result of `k = 0` is not part of the line.
template <class T, class I, class Entry>
BF_INLINE MirroredPair<T> mirrored_pair(I k, I half, bool inverse, const Entry& entry, Complex<T> factor) {
  MirroredPair<T> pair{entry(k), entry(k == 0 && !inverse ? 0 : half - k)};
  if (k == 0 && inverse) pair.low.im = pair.high.im = 0;
  mix_mirrored(pair.low, pair.high, factor, inverse ? T{1} : T{0.5});
  return pair;
}

/// Two real lines can be transformed as the real and imaginary parts of one. This turns entries `k` and `n - k` of that
/// transform into entry `k` of each line's own.
template <class V>
BF_INLINE void separate_pair(Complex<V>& low, Complex<V>& high, V half) {
  const Complex<V> mirrored = conjugate(high);
  high = scaled(times_i(mirrored - low), half);
  low = scaled(low + mirrored, half);
}

/// The reverse.
template <class V>
BF_INLINE void combine_pair(Complex<V>& low, Complex<V>& high) {
  const Complex<V> first = low;
  low = plus_i(first, high);
  high = conjugate(minus_i(first, high));
}
