// Roots of unity as correctly rounded constants. Device code has no long double, so sums of two doubles stand in.

struct Wide {
  double high, low;
};

constexpr Wide wide_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

constexpr Wide wide_add(Wide a, Wide b) {
  const Wide sum = wide_sum(a.high, b.high);
  return wide_sum(sum.high, sum.low + a.low + b.low);
}

/// The upper 26 bits, whose products are exact.
constexpr double upper_bits(double a) {
  const double spread = a * 134217729.0;
  return spread - (spread - a);
}

constexpr Wide wide_mul(Wide a, Wide b) {
  const double a1 = upper_bits(a.high);
  const double b1 = upper_bits(b.high);
  const double a0 = a.high - a1;
  const double b0 = b.high - b1;
  const Wide middle = wide_add(wide_sum(a1 * b1, a1 * b0), wide_sum(a0 * b1, a0 * b0));
  return wide_add(middle, {a.high * b.low + a.low * b.high, 0});
}

constexpr Wide wide_div(Wide a, double b) {
  const double first = a.high / b;
  return wide_sum(first, wide_add(a, wide_mul({-first, 0}, {b, 0})).high / b);
}

/// `sin(2 pi k / n)`, from Taylor's series on the first quadrant.
constexpr double sin_turn(int k, int n) {
  k = (k % n + n) % n;
  if (2 * k > n) return -sin_turn(n - k, n);
  const int halves = 4 * k > n ? n - 2 * k : 2 * k;
  const Wide angle = wide_div(wide_mul({3.141592653589793, 1.2246467991473532e-16}, {1.0 * halves, 0}), n);
  const Wide square = wide_mul(angle, angle);
  Wide sum{1, 0};
  for (int term = 24; term > 0; term -= 2)
    sum = wide_add({1, 0}, wide_div(wide_mul(sum, square), -term * (term + 1.0)));
  return wide_mul(sum, angle).high;
}

template <int K, int N>
constexpr double sine = sin_turn(K, N);

template <int K, int N>
constexpr double cosine = sin_turn(4 * K + N, 4 * N);

/// `a * exp(-2 pi i K / N)`.
template <int K, int N, class V>
BF_INLINE Complex<V> rotated(Complex<V> a) {
  if constexpr (K % N == 0) {
    return a;
  } else if constexpr (4 * K == N) {
    return -times_i(a);
  } else if constexpr (2 * K == N) {
    return -a;
  } else if constexpr (4 * K == 3 * N) {
    return times_i(a);
  } else {
    return times(a, splat<V>(cosine<K, N>), splat<V>(-sine<K, N>));
  }
}
