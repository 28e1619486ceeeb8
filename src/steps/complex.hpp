// Complex arithmetic over any number type: a SIMD vector on the CPU, a scalar on the GPU.
//
// The headers of this folder are compiled once for each instruction set and again at run time for the GPU, so they have
// no include guard and include nothing. Include them in the order complex, roots, butterfly, real, after defining:
//   BF_INLINE, BF_LAMBDA   attributes that force inlining
//   splat<V>(x)            the real `x` as a V
//   mul_add(a, b, c)       a * b + c, rounded once where the hardware can
//   neg_mul_add(a, b, c)   c - a * b, likewise
//   negate(a)
// The other steps use only the functions of this header, so a type may store its complex numbers in its own way by
// specialising `Complex` and overloading them.

template <class V>
struct Complex {
  V re, im;
};

template <class V>
BF_INLINE Complex<V> operator+(Complex<V> a, Complex<V> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class V>
BF_INLINE Complex<V> operator-(Complex<V> a, Complex<V> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class V>
BF_INLINE Complex<V> operator*(Complex<V> a, Complex<V> b) {
  return {neg_mul_add(a.im, b.im, a.re * b.re), mul_add(a.re, b.im, a.im * b.re)};
}

template <class V>
BF_INLINE Complex<V> scaled(Complex<V> a, V factor) {
  return {a.re * factor, a.im * factor};
}

/// `a * factor + b`.
template <class V>
BF_INLINE Complex<V> scaled_plus(Complex<V> a, V factor, Complex<V> b) {
  return {mul_add(a.re, factor, b.re), mul_add(a.im, factor, b.im)};
}

template <class V>
BF_INLINE Complex<V> conjugate(Complex<V> a) {
  return {a.re, negate(a.im)};
}

template <class V>
BF_INLINE Complex<V> operator-(Complex<V> a) {
  return {negate(a.re), negate(a.im)};
}

template <class V>
BF_INLINE Complex<V> times_i(Complex<V> a) {
  return {negate(a.im), a.re};
}

/// `a * (re + i im)`.
template <class V>
BF_INLINE Complex<V> times(Complex<V> a, V re, V im) {
  return a * Complex<V>{re, im};
}

/// `a + i b`.
template <class V>
BF_INLINE Complex<V> plus_i(Complex<V> a, Complex<V> b) {
  return {a.re - b.im, a.im + b.re};
}

/// `a - i b`.
template <class V>
BF_INLINE Complex<V> minus_i(Complex<V> a, Complex<V> b) {
  return {a.re + b.im, a.im - b.re};
}

/// A number that is known at compile time, as the argument of a generic lambda.
template <int Value>
struct Constant {
  static constexpr int value = Value;
  constexpr operator int() const { return Value; }
};

/// Calls `body(Constant<i>{})` for `First <= i < Last`.
template <int Last, int First = 0, class Body>
BF_INLINE void unrolled(const Body& body) {
  if constexpr (First < Last) {
    body(Constant<First>{});
    unrolled<Last, First + 1>(body);
  }
}
