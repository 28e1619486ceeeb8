// What a stage does to the points of one butterfly.

/// Root `k` of the pass's twiddle, in double precision.
BF_INLINE Complex<double> long_root(const Arguments& arguments, Long k) {
  constexpr int shift = shape.root_shift;
  return read_constant(reinterpret_cast<const Whole<double>*>(arguments.word(coarse_word)) + (k >> shift)) *
         read_constant(reinterpret_cast<const Whole<double>*>(arguments.word(fine_word)) +
                       (k & ((Long{1} << shift) - 1)));
}

template <int S, int R>
BF_INLINE void join_halves(Number (&x)[R], const Site<S>& site, const Arguments& arguments) {
  Long position = arguments.word(bias_word);
  unrolled<shape.axes>([&](auto a) BF_LAMBDA {
    constexpr bool is_transformed = shape.is_transformed[a.value];
    if constexpr (!is_transformed) position += site.point.along[a] * arguments.of<weight_list>(a);
  });
  constexpr int roots = shape.roots;
  if constexpr (shape.root_shift == 0 || stage<S>.after == Step::chirp) {
    unrolled<R>([&](auto m) BF_LAMBDA {
      if (!site.has_output(m)) return;
      const int k = site.index + site.steps_to(m);
      if constexpr (shape.root_shift == 0) {
        x[m] = x[m] * constant(arguments, roots, k * static_cast<int>(position));
      } else {
        const Complex<double> w = long_root(arguments, k * position);
        x[m] = x[m] * Number{static_cast<Real>(w.re), static_cast<Real>(w.im)};
      }
    });
  } else if constexpr (sizeof(Real) < sizeof(double)) {
    // Each thread needs other roots, so it looks up two and goes on from there in double precision.
    Complex<double> w = long_root(arguments, site.index * position);
    const Complex<double> next = long_root(arguments, site.steps_to(1) * position);
    unrolled<R>([&](auto m) BF_LAMBDA {
      x[m] = x[m] * Number{static_cast<Real>(w.re), static_cast<Real>(w.im)};
      w = w * next;
    });
  } else {
    // With no precision to spare, each factor is the product of two that are looked up.
    constexpr int group = R < 4 ? R : 4;
    Complex<double> near[group];
    Complex<double> far;
    unrolled<R>([&](auto m) BF_LAMBDA {
      if constexpr (m.value < group) near[m] = long_root(arguments, (site.index + site.steps_to(m)) * position);
      if constexpr (m.value >= group && m.value % group == 0) far = long_root(arguments, site.steps_to(m) * position);
      const Complex<double> w = m.value < group ? near[m % group] : near[m % group] * far;
      x[m] = x[m] * Number{static_cast<Real>(w.re), static_cast<Real>(w.im)};
    });
  }
}

template <int R>
BF_INLINE void butterfly_in_place(Number (&x)[R]) {
  butterfly<R, Real>([&](auto j) BF_LAMBDA { return x[j]; }, [&](auto k, Number y) BF_LAMBDA { x[k] = y; });
}

template <int S, Step What, int R>
BF_INLINE void apply(Number (&x)[R], const Site<S>& site, const Arguments& arguments) {
  constexpr int twiddles = stage<S>.twiddles;
  constexpr int factors = stage<S>.factors;
  constexpr int rest = stage<S>.table_weight;
  unrolled<R>([&](auto m) BF_LAMBDA {
    if constexpr (What == Step::twiddle && m.value > 0)
      x[m] = x[m] * constant(arguments, twiddles + (m - 1) * rest, site.table);
    if constexpr (What == Step::chirp) {  // The table is padded with zeros.
      x[m] = (stage<S>.after == Step::chirp ? conjugate(x[m]) : x[m]) * constant(arguments, factors, site.table_of(m));
    }
    if constexpr (What == Step::convolve) x[m] = conjugate(x[m] * constant(arguments, factors, site.table_of(m)));
  });
  if constexpr (What == Step::convolve) butterfly_in_place(x);
}

template <int S, int R>
BF_INLINE void compute(Number (&x)[R], const Site<S>& site, const Arguments& arguments) {
  if constexpr (stage<S>.mirrors) {
    constexpr bool backward = stage<S>.goes_back;
    constexpr int factors = stage<S>.factors;
    if (site.table == 0 && backward) x[0].im = x[1].im = 0;
    if (site.table == 0 && !backward) x[1] = x[0];
    mix_mirrored(x[0], x[1], constant(arguments, factors, site.table), backward ? Real{1} : Real{0.5});
    return;
  }
  if constexpr (stage<S>.widens) {
    // The result is the real part of the half spectrum's transform, with its inner entries doubled.
    constexpr int length = stage<S>.length;
    unrolled<R>([&](auto m) BF_LAMBDA {
      const int k = site.index + site.steps_to(m);
      x[m] = k == 0 || 2 * k == length ? Number{x[m].re, 0} : x[m] + x[m];
    });
  }
  apply<S, stage<S>.before>(x, site, arguments);
  butterfly_in_place(x);
  apply<S, stage<S>.after>(x, site, arguments);
  if constexpr (stage<S>.joins) join_halves(x, site, arguments);
}
