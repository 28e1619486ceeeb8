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

/// Entry `k` of that step's result, for scalars. `entry(i)` reads its input and `factor(i)` its table, up to `half /
/// 2`.
template <class T, class I, class Entry, class Factor>
BF_INLINE Complex<T> mirrored_entry(I k, I half, bool inverse, const Entry& entry, const Factor& factor) {
  const I near = 2 * k <= half ? k : half - k;
  Complex<T> low = entry(near);
  Complex<T> high = entry(near == 0 && !inverse ? 0 : half - near);
  if (near == 0 && inverse) low.im = high.im = 0;
  mix_mirrored(low, high, factor(near), inverse ? T{1} : T{0.5});
  return near == k ? low : high;
}
