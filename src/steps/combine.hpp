// The arithmetic of reductions and waits, for the host and the GPU. Like the other steps it has no guard and includes
// nothing: it needs `BF_INLINE` and the names of `brickfield/kernel_handle.hpp`.

template <class T>
struct ComplexValue {
  T re, im;
};

template <class T>
BF_INLINE T combined(Reduction op, T a, T b) {
  constexpr bool is_integer = T{1} / 2 == 0;
  if (op == Reduction::min) return b < a ? b : a;
  if (op == Reduction::max) return a < b ? b : a;
  if constexpr (is_integer) {
    // Signed numbers wrap round too.
    const auto x = static_cast<unsigned long long>(a);
    const auto y = static_cast<unsigned long long>(b);
    if (op == Reduction::sum || op == Reduction::product) return static_cast<T>(op == Reduction::sum ? x + y : x * y);
    return static_cast<T>(op == Reduction::bit_and ? x & y : op == Reduction::bit_or ? x | y : x ^ y);
  } else {
    return op == Reduction::sum ? a + b : a * b;
  }
}

template <class T>
BF_INLINE ComplexValue<T> combined(Reduction op, ComplexValue<T> a, ComplexValue<T> b) {
  if (op == Reduction::sum) return {a.re + b.re, a.im + b.im};
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/// Calls `body` with a zero of an integer type.
template <class Body>
BF_INLINE auto with_integer(Scalar type, const Body& body) {
  if (type == Scalar::i32) return body(0);
  if (type == Scalar::u32) return body(0U);
  if (type == Scalar::i64) return body(0LL);
  return body(0ULL);
}

/// The same for any type.
template <class Body>
BF_INLINE void with_scalar(Scalar type, const Body& body) {
  if (type == Scalar::f32) return body(0.0F);
  if (type == Scalar::f64) return body(0.0);
  if (type == Scalar::c64) return body(ComplexValue<float>{});
  return type == Scalar::c128 ? body(ComplexValue<double>{}) : with_integer(type, body);
}
