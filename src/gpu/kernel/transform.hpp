// A pass with transforms: each block takes one tile through `stages`. `stages` and `loops` are defined before this
// header. An inverse pass conjugates what it loads and stores, so one kernel serves both directions.

#include "gpu/kernel/cluster.hpp"

extern __shared__ Whole<Real> shared_tile[];

/// In a cluster, what counts the bytes that other blocks store to the tile.
BF_INLINE void* arrivals() {
  constexpr int after_tile = shape.tile_places;
  return shared_tile + after_tile;
}

template <int S>
constexpr Stage stage = stages[S];

template <int S>
constexpr int butterfly_count = [] {
  int count = 1;
  for (int l = 0; l < stages[S].loops; ++l) count *= loops[stages[S].first_loop + l].extent;
  return count;
}();

/// Whether a stage's outputs go to all blocks of a cluster, each of which runs a share of its butterflies.
template <int S>
constexpr bool crosses = S == 0 && shape.cluster > 1;

template <int S>
constexpr int own_butterflies = crosses<S> ? (butterfly_count<S> + shape.cluster - 1) / shape.cluster
                                           : butterfly_count<S>;

/// Where step `i` of a loop lies in shared memory.
template <int L>
BF_INLINE int place_in(unsigned i) {
  unsigned place = 0;
  unrolled<most_terms>([&](auto t) BF_LAMBDA {
    constexpr Term term = loops[L].terms[t.value];
    if constexpr (term.stride != 0) {
      unsigned digit = i;
      if constexpr (term.range != 0) digit %= term.range;
      digit /= term.divisor;
      if constexpr (term.radix != 0) digit %= term.radix;
      place += digit * term.stride;
    }
  });
  return static_cast<int>(place);
}

/// One butterfly of a stage: where its first point is.
template <int S>
struct Site {
  static constexpr int axis = stage<S>.axis;

  BF_INLINE Site(unsigned number, const Point& corner, const Arguments& arguments) {
    int within[shape.axes] = {};
    constexpr int count = stage<S>.loops;
    unrolled<count>([&](auto l) BF_LAMBDA {
      constexpr int which = stage<S>.first_loop + l.value;
      constexpr Loop loop = loops[which];
      constexpr bool counts_pairs = stage<S>.mirrors && stage<S>.mirror_loop == l.value;
      const unsigned i = l.value + 1 == count ? number : number % loop.extent;
      number /= loop.extent;
      table += i * loop.table_weight;
      if constexpr (!counts_pairs) {
        place += place_in<which>(i);
        within[loop.axis] += (loop.is_shared ? i * shape.cluster + cluster_rank() : i) * loop.weight;
      }
    });
    index = within[axis];
    unrolled<shape.axes>([&](auto a) BF_LAMBDA {
      constexpr bool is_transformed = shape.is_transformed[a.value];
      constexpr bool may_overhang = !is_transformed && shape.tile[a.value] > 1;
      if constexpr (may_overhang) {
        // Beyond the end, loads repeat the last element and stores are dropped.
        const Long left = arguments.of<extent_list>(a) - corner.along[a];
        const int most = left < shape.tile[a.value] ? static_cast<int>(left) - 1 : shape.tile[a.value];
        exists = exists && within[a] <= most;
        within[a] = within[a] <= most ? within[a] : most;
      }
      point.along[a] = is_transformed ? within[a] : corner.along[a] + within[a];
    });
  }

  /// What point `m` adds to `place`, and to the index along the axis.
  BF_INLINE int place_of(int m) const {
    if constexpr (stage<S>.mirrors) return place + place_in<stage<S>.first_loop + stage<S>.mirror_loop>(steps_to(m));
    constexpr int stride = stage<S>.stride;
    return place + m * stride;
  }
  BF_INLINE int steps_to(int m) const {
    constexpr int length = stage<S>.length;
    constexpr int weight = stage<S>.weight;
    if constexpr (stage<S>.mirrors) return m == 0 ? table : length - table;
    return m * weight;
  }
  BF_INLINE int table_of(int m) const {
    constexpr int weight = stage<S>.table_weight;
    return table + m * weight;
  }

  /// Whether point `m` of the input is stored; the others are zeros.
  BF_INLINE bool has_input(int m) const {
    constexpr int chirp = stage<S>.before == Step::chirp ? stage<S>.chirp : 0;
    constexpr int length = stage<S>.widens ? stage<S>.length : 0;
    return (chirp == 0 || table_of(m) < chirp) && (length == 0 || 2 * (index + steps_to(m)) <= length);
  }

  /// Whether point `m` of the output is kept.
  BF_INLINE bool has_output(int m) const {
    constexpr int chirp = stage<S>.after == Step::chirp ? stage<S>.chirp : 0;
    constexpr bool crops = stage<S>.stores && shape.source.element == Element::real && axis == shape.axes - 1;
    constexpr int length = stage<S>.length;
    // Going back, the last entry of the half spectrum has no point of its own.
    if constexpr (stage<S>.mirrors && shape.target.element == Element::real_pairs) return m == 0 || table != 0;
    return (chirp == 0 || table_of(m) < chirp) && (!crops || 2 * (index + steps_to(m)) <= length);
  }

  int place = 0;
  int table = 0;
  int index;
  bool exists = true;
  Point point;
};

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
    constexpr bool backward = shape.target.element == Element::real_pairs;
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

template <int S, int R>
BF_INLINE void put(Number (&x)[R], const Site<S>& site, const Arguments& arguments) {
  if constexpr (stage<S>.stores) {
    if (!site.exists) return;
    const Real scale = arguments.scale();
    const Real imaginary_scale = arguments.word(inverse_word) != 0 ? -scale : scale;
    const Elements<true> target(arguments, site.point);
    Elements<true>::by_alignment(arguments, [&](auto aligned) BF_LAMBDA {
      unrolled<R>([&](auto m) BF_LAMBDA {
        if (!site.has_output(m)) return;
        target.template store<Site<S>::axis, decltype(aligned)::value>(site.steps_to(m),
                                                                       {x[m].re * scale, x[m].im * imaginary_scale});
      });
    });
  } else if constexpr (crosses<S>) {
    unrolled<R>([&](auto m) BF_LAMBDA {
      send_part(m % shape.cluster, shared_tile + site.place_of(m / shape.cluster), arrivals(), x[m]);
    });
  } else {
    unrolled<R>([&](auto m) BF_LAMBDA {
      if (site.has_output(m)) shared_tile[site.place_of(m)] = {x[m].re, x[m].im};
    });
  }
}

/// Calls `body(round, site)` for this thread's butterflies in rounds `First` to `Last - 1` of a stage.
template <int S, int First, int Last, class Body>
BF_INLINE void each_site(const Point& corner, const Arguments& arguments, const Body& body) {
  constexpr unsigned threads = shape.threads;
  constexpr unsigned count = own_butterflies<S>;
  constexpr bool is_even = !crosses<S> || butterfly_count<S> % shape.cluster == 0;
  unrolled<Last, First>([&](auto round) BF_LAMBDA {
    const unsigned number = round.value * threads + threadIdx.x % threads;
    const unsigned in_tile = crosses<S> ? cluster_rank() * count + number : number;
    const bool is_own = (round.value + 1) * threads <= count || number < count;
    if (is_own && (is_even || in_tile < butterfly_count<S>)) body(round, Site<S>(in_tile, corner, arguments));
  });
}

BF_INLINE Point corner_of(unsigned tile, const Arguments& arguments) {
  Point corner{};
  unrolled<shape.axes>([&](auto from_last) BF_LAMBDA {
    constexpr int a = shape.axes - 1 - from_last.value;
    constexpr int extent = shape.tile[a];
    if constexpr (!shape.is_transformed[a]) {
      const auto count = static_cast<unsigned>(arguments.of<tile_count_list>(a));
      corner.along[a] = Long{a == 0 ? tile : tile % count} * extent;
      tile /= count;
    }
  });
  return corner;
}

template <int S, int First = 0>
BF_INLINE void run_stage(const Point& corner, const Arguments& arguments) {
  constexpr int radix = stage<S>.radix;
  constexpr int rounds = (own_butterflies<S> + shape.threads - 1) / shape.threads;
  if constexpr (stage<S>.loads) {
    // Many loads are started before the first is used.
    constexpr int together = radix * sizeof(Number) < 256 ? 256 / (radix * sizeof(Number)) : 1;
    constexpr int last = First + together < rounds ? First + together : rounds;
    Number x[last - First][radix];
    Elements<false>::by_alignment(arguments, [&](auto aligned) BF_LAMBDA {
      each_site<S, First, last>(corner, arguments, [&](auto round, const Site<S>& site) BF_LAMBDA {
        const Elements<false> source(arguments, site.point);
        unrolled<radix>([&](auto m) BF_LAMBDA {
          x[round - First][m] = site.has_input(m)
                                    ? source.template load<Site<S>::axis, decltype(aligned)::value>(site.steps_to(m))
                                    : Number{};
        });
      });
    });

    const Real sign = arguments.word(inverse_word) != 0 ? -1 : 1;
    each_site<S, First, last>(corner, arguments, [&](auto round, const Site<S>& site) BF_LAMBDA {
      if constexpr (shape.source.element == Element::complex)
        unrolled<radix>([&](auto m) BF_LAMBDA { x[round - First][m].im *= sign; });
      compute(x[round - First], site, arguments);
      if constexpr (!crosses<S>) put(x[round - First], site, arguments);
    });
    if constexpr (crosses<S>) {
      if constexpr (First == 0) await_blocks();
      each_site<S, First, last>(corner, arguments, [&](auto round, const Site<S>& site) BF_LAMBDA {
        put(x[round - First], site, arguments);
      });
    }
    if constexpr (last < rounds) run_stage<S, last>(corner, arguments);
  } else {
    each_site<S, 0, rounds>(corner, arguments, [&](auto /*round*/, const Site<S>& site) BF_LAMBDA {
      Number x[radix];
      unrolled<radix>([&](auto m) BF_LAMBDA {
        const Whole<Real> y = site.has_input(m) ? shared_tile[site.place_of(m)] : Whole<Real>{};
        x[m] = {y.re, y.im};
      });
      compute(x, site, arguments);
      put(x, site, arguments);
    });
  }
}

extern "C" __global__ void __launch_bounds__(shape.threads, shape.blocks_per_multiprocessor)
    pass(const Arguments arguments) {
  const Point corner = corner_of(blockIdx.x / shape.cluster, arguments);
  constexpr unsigned bytes = butterfly_count<0> * (stage<0>.radix / shape.cluster) * sizeof(Number);
  if constexpr (shape.cluster > 1) expect_parts(arrivals(), bytes);
  unrolled<shape.stages>([&](auto s) BF_LAMBDA {
    if constexpr (s.value == 1 && shape.cluster > 1) {
      await_parts(arrivals());
    } else if constexpr (s.value > 0) {
      __syncthreads();
    }
    run_stage<s.value>(corner, arguments);
  });
}
