// A pass with transforms: each block takes one tile through `stages`. `stages` and `loops` are defined before this
// header. An inverse pass conjugates what it loads and stores, so one kernel serves both directions.

#include "gpu/kernel/cluster.hpp"
#include "gpu/kernel/site.hpp"
#include "gpu/kernel/steps.hpp"
#include "gpu/kernel/weave.hpp"

extern __shared__ Whole<Real> shared_tile[];

/// In a cluster, what counts the bytes that other blocks store to the tile.
BF_INLINE void* arrivals() {
  constexpr int after_tile = shape.tile_places;
  return shared_tile + after_tile;
}

template <int S, int R>
BF_INLINE void put(Number (&x)[R], const Site<S>& site, const Arguments& arguments) {
  if constexpr (stage<S>.stores) {
    if (!site.exists) return;
    const Real scale = arguments.scale();
    const Real imaginary_scale = arguments.word(inverse_word) != 0 ? -scale : scale;
    const Elements<true> target(arguments, site.point);
    if constexpr (is_woven) {
      unrolled<R>([&](auto m) BF_LAMBDA {
        if (!site.has_output(m)) return;
        const Number y = with_factor<true>(x[m], site.entry_of(m), arguments);
        store_number(target, stitch_of<true, 0>(site.entry_of(m)), y.re * scale);
        store_number(target, stitch_of<true, 1>(site.entry_of(m)), y.im * imaginary_scale);
      });
      return;
    }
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

/// Stores one point of a line.
template <int S>
BF_INLINE void unweave(const Site<S>& site, const Arguments& arguments) {
  if (!site.exists) return;
  const Stitch number = number_at(site.table);
  const int entry = static_cast<unsigned>(number.point) / 2;
  const Whole<Real> x = shared_tile[site.place_of_entry(entry)];
  const Number y = with_factor<true>({x.re, x.im}, entry, arguments);
  const Real imaginary = arguments.word(inverse_word) != 0 ? -y.im : y.im;
  store_number(Elements<true>(arguments, site.point), {true, site.table, number.sign},
               (number.point % 2 == 0 ? y.re : imaginary) * arguments.scale());
}

template <int S, int First = 0>
BF_INLINE void run_stage(const Point& corner, const Arguments& arguments) {
  constexpr int radix = stage<S>.radix;
  constexpr int rounds = (own_butterflies<S> + shape.threads - 1) / shape.threads;
  if constexpr (stage<S>.unweaves) {
    each_site<S, 0, rounds>(corner, arguments,
                            [&](auto /*round*/, const Site<S>& site) BF_LAMBDA { unweave(site, arguments); });
  } else if constexpr (stage<S>.loads) {
    // Many loads are started before the first is used.
    constexpr int together = radix * sizeof(Number) < 256 ? 256 / (radix * sizeof(Number)) : 1;
    constexpr int last = First + together < rounds ? First + together : rounds;
    Number x[last - First][radix];
    Elements<false>::by_alignment(arguments, [&](auto aligned) BF_LAMBDA {
      each_site<S, First, last>(corner, arguments, [&](auto round, const Site<S>& site) BF_LAMBDA {
        const Elements<false> source(arguments, site.point);
        unrolled<radix>([&](auto m) BF_LAMBDA {
          x[round - First][m] = !site.has_input(m) ? Number{}
                                : is_woven
                                    ? load_entry(source, site.entry_of(m))
                                    : source.template load<Site<S>::axis, decltype(aligned)::value>(site.steps_to(m));
        });
      });
    });

    const Real sign = arguments.word(inverse_word) != 0 ? -1 : 1;
    each_site<S, First, last>(corner, arguments, [&](auto round, const Site<S>& site) BF_LAMBDA {
      unrolled<radix>([&](auto m) BF_LAMBDA {
        Number& y = x[round - First][m];
        if (is_woven && site.has_input(m)) y = with_factor<false>(y, site.entry_of(m), arguments);
        if constexpr (is_woven || shape.source.element == Element::complex) y.im *= sign;
      });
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

extern "C" __global__ void __launch_bounds__(shape.threads, shape.occupancy) pass(const Arguments arguments) {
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
