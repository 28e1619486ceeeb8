// The forward DFT of a few points that a thread or a vector lane holds in registers.
//
// `butterfly<R, V>(load, store)` calls `load(j)` once for each input and then `store(k, value)` once for each output,
// with `j` and `k` as `Constant`s. No load follows a store, so the two may name the same memory.

template <int R, class V, class Load, class Store>
BF_INLINE void butterfly(const Load& load, const Store& store);

constexpr int least_prime_factor(int n) {
  int p = 2;
  while (n % p != 0) ++p;
  return p;
}

/// The largest power of the least prime factor that divides `n`.
constexpr int least_prime_power(int n) {
  const int p = least_prime_factor(n);
  int power = p;
  while (n % (power * p) == 0) power *= p;
  return power;
}

/// The number below `a * b` that leaves `i` when divided by `a` and `j` when divided by `b`.
constexpr int with_remainders(int i, int a, int j, int b) {
  while (i % b != j) i += a;
  return i;
}

template <class V, class Load, class Store>
BF_INLINE void butterfly_of_four(const Load& load, const Store& store) {
  const Complex<V> x0 = load(Constant<0>{});
  const Complex<V> x2 = load(Constant<2>{});
  const Complex<V> even_sum = x0 + x2;
  const Complex<V> even_difference = x0 - x2;
  const Complex<V> x1 = load(Constant<1>{});
  const Complex<V> x3 = load(Constant<3>{});
  const Complex<V> odd_sum = x1 + x3;
  const Complex<V> odd_difference = x1 - x3;
  store(Constant<0>{}, even_sum + odd_sum);
  store(Constant<2>{}, even_sum - odd_sum);
  store(Constant<1>{}, minus_i(even_difference, odd_difference));
  store(Constant<3>{}, plus_i(even_difference, odd_difference));
}

/// Outputs `k` and `P - k` share a sum of cosines over `x[j] + x[P - j]` and a sum of sines over `x[j] - x[P - j]`.
template <int P, class V, class Load, class Store>
BF_INLINE void butterfly_of_odd_prime(const Load& load, const Store& store) {
  constexpr int pairs = P / 2;
  const Complex<V> first = load(Constant<0>{});
  Complex<V> sums[pairs];
  Complex<V> differences[pairs];
  Complex<V> total = first;
  unrolled<pairs>([&](auto j) BF_LAMBDA {
    const Complex<V> a = load(Constant<j.value + 1>{});
    const Complex<V> b = load(Constant<P - 1 - j.value>{});
    sums[j] = a + b;
    differences[j] = a - b;
    total = total + sums[j];
  });
  store(Constant<0>{}, total);
  unrolled<pairs + 1, 1>([&](auto output) BF_LAMBDA {
    constexpr int k = output.value;
    Complex<V> even = scaled_plus(sums[0], splat<V>(cosine<k, P>), first);
    Complex<V> odd = scaled(differences[0], splat<V>(sine<k, P>));
    unrolled<pairs, 1>([&](auto j) BF_LAMBDA {
      even = scaled_plus(sums[j], splat<V>(cosine<(j.value + 1) * k % P, P>), even);
      odd = scaled_plus(differences[j], splat<V>(sine<(j.value + 1) * k % P, P>), odd);
    });
    store(Constant<k>{}, minus_i(even, odd));
    store(Constant<P - k>{}, plus_i(even, odd));
  });
}

/// B transforms of length A, then A of length B. Coprime lengths take Good and Thomas's index maps, which need no
/// rotations in between; others take Cooley and Tukey's.
template <int A, int B, bool Coprime, class V, class Load, class Store>
BF_INLINE void butterfly_of_product(const Load& load, const Store& store) {
  Complex<V> middle[A][B];
  unrolled<B>([&](auto column) BF_LAMBDA {
    constexpr int b = column.value;
    butterfly<A, V>([&](auto a) BF_LAMBDA { return load(Constant<(a.value * B + b * (Coprime ? A : 1)) % (A * B)>{}); },
                    [&](auto a, Complex<V> x)
                        BF_LAMBDA { middle[a][b] = rotated < Coprime ? 0 : a.value * b, A * B > (x); });
  });
  unrolled<A>([&](auto row) BF_LAMBDA {
    constexpr int a = row.value;
    butterfly<B, V>([&](auto b) BF_LAMBDA { return middle[a][b]; },
                    [&](auto b, Complex<V> x) BF_LAMBDA {
                      store(Constant<(Coprime ? with_remainders(a, A, b.value, B) : a + A * b.value)>{}, x);
                    });
  });
}

template <int R, class V, class Load, class Store>
BF_INLINE void butterfly(const Load& load, const Store& store) {
  if constexpr (R == 1) {
    store(Constant<0>{}, load(Constant<0>{}));
  } else if constexpr (R == 2) {
    const Complex<V> a = load(Constant<0>{});
    const Complex<V> b = load(Constant<1>{});
    store(Constant<0>{}, a + b);
    store(Constant<1>{}, a - b);
  } else if constexpr (R == 4) {
    butterfly_of_four<V>(load, store);
  } else if constexpr (least_prime_factor(R) == R) {
    butterfly_of_odd_prime<R, V>(load, store);
  } else if constexpr (least_prime_power(R) != R) {
    butterfly_of_product<least_prime_power(R), R / least_prime_power(R), true, V>(load, store);
  } else {
    constexpr int first = R % 4 == 0 ? 4 : least_prime_factor(R);
    butterfly_of_product<first, R / first, false, V>(load, store);
  }
}
