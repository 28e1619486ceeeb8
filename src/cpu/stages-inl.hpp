// Stages of butterflies for one instruction set and the precision `BF_REAL`. Highway includes this once for each set.

#include "cpu/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

using V = Vector<BF_REAL>;
constexpr Index slot_bytes = 2 * Index{vector_bytes};

enum class Kind { load, inner, store };

/// The fields of a sweep are copied first, since the compiler must assume that any store changes the original.
template <int R, Kind Role, bool Twiddled>
void unrolled_stage(const Sweep& original) {
  const Sweep sweep = original;
  Lookahead ahead = *sweep.ahead;
  const Index* offsets = sweep.rows.offsets;
  const bool is_plain = sweep.factors == nullptr && sweep.scale == 1;
  const V scale = splat<V>(sweep.scale);
  for (const Butterfly* at = sweep.first; at != sweep.last; ++at) {
    char* const first_row = sweep.block + at->row * sweep.pitch;
    const auto* const twiddles = static_cast<const BF_REAL*>(sweep.twiddles) + 2 * Index{at->twiddle};
    for (Index column = 0; column < sweep.slots * slot_bytes; column += slot_bytes) {
      ahead.step(R);
      char* const slot = first_row + column;
      char* const elements = sweep.rows.base + (column < sweep.last_column ? column : sweep.last_column);
      butterfly<R, V>(
          [&](auto j) BF_LAMBDA {
            if constexpr (Role == Kind::load) return load_elements<V>(elements + offsets[j]);
            return load_slot<V>(slot + j * sweep.stride);
          },
          [&](auto k, Complex<V> x) BF_LAMBDA {
            if constexpr (Twiddled && k.value > 0) x = x * broadcast<V>(twiddles, k - 1);
            if constexpr (Role != Kind::store) return store_slot(slot + k * sweep.stride, x);
            if (!is_plain) [[unlikely]] {
              x = sweep.factors == nullptr ? scaled(x, scale) : x * broadcast<V>(sweep.factors, (at - sweep.first) * R + k);
            }
            x = shuffle_both<Zip>(x.re, x.im);
            char* const to = elements + offsets[k];
            if (!sweep.streams) return store_slot(to, x);
            stream(to, x.re);
            stream(to + vector_bytes, x.im);
          });
    }
    if constexpr (Role != Kind::inner) offsets += R;
  }
  *sweep.ahead = ahead;
}

/// Outputs `k` to `k + Count - 1` of a prime butterfly and their mirror images, as `butterfly_of_odd_prime` has them.
template <int Count, class Store>
BF_INLINE void looped_outputs(int k, const Sweep& sweep, const Complex<V>* sums, const Complex<V>* differences,
                              const Store& put) {
  const int pairs = sweep.radix / 2;
  Complex<V> even[Count];
  Complex<V> odd[Count];
  unrolled<Count>([&](auto i) BF_LAMBDA {
    even[i] = sums[0];
    odd[i] = Complex<V>{V{}, V{}};
  });
  for (int j = 1; j <= pairs; ++j) {
    unrolled<Count>([&](auto i) BF_LAMBDA {
      const Complex<V> turn = broadcast<V>(sweep.roots, Index{j - 1} * pairs + k - 1 + i);
      even[i] = scaled_plus(sums[j], turn.re, even[i]);
      odd[i] = scaled_plus(differences[j], turn.im, odd[i]);
    });
  }
  unrolled<Count>([&](auto i) BF_LAMBDA {
    put(k + i, plus_i(even[i], odd[i]));
    put(sweep.radix - k - i, minus_i(even[i], odd[i]));
  });
}

void looped_stage(const Sweep& original) {
  const Sweep sweep = original;
  constexpr int together = vector_bytes == 64 ? 4 : 2;
  const int pairs = sweep.radix / 2;
  Complex<V> sums[cpu_looped_radix / 2 + 1];
  Complex<V> differences[cpu_looped_radix / 2 + 1];
  for (const Butterfly* at = sweep.first; at != sweep.last; ++at) {
    for (Index column = 0; column < sweep.slots * slot_bytes; column += slot_bytes) {
      char* const slot = sweep.block + at->row * sweep.pitch + column;
      Complex<V> total = sums[0] = load_slot<V>(slot);
      for (int j = 1; j <= pairs; ++j) {
        const Complex<V> a = load_slot<V>(slot + j * sweep.stride);
        const Complex<V> b = load_slot<V>(slot + (sweep.radix - j) * sweep.stride);
        sums[j] = a + b;
        differences[j] = a - b;
        total = total + sums[j];
      }
      store_slot(slot, total);
      const auto put = [&](int k, Complex<V> x) BF_LAMBDA {
        if (sweep.twiddles != nullptr) x = x * broadcast<V>(sweep.twiddles, at->twiddle + k - 1);
        store_slot(slot + k * sweep.stride, x);
      };
      int k = 1;
      for (; k + together <= pairs + 1; k += together) {
        sweep.ahead->step(Index{2} * together);
        looped_outputs<together>(k, sweep, sums, differences, put);
      }
      for (; k <= pairs; ++k) looped_outputs<1>(k, sweep, sums, differences, put);
    }
  }
}

void add_stages(Kernels& kernels) {
  unrolled<cpu_unrolled_radix + 1, 1>([&](auto radix) BF_LAMBDA {
    constexpr int r = radix.value;
    kernels.radices[r] = {{unrolled_stage<r, Kind::load, false>, unrolled_stage<r, Kind::load, true>},
                          {unrolled_stage<r, Kind::inner, false>, unrolled_stage<r, Kind::inner, true>},
                          unrolled_stage<r, Kind::store, false>};
  });
  kernels.looped = looped_stage;
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
template <>
void brickfield::cpu::add_stage_kernels<BF_REAL>(Simd simd, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_stages)(kernels);
}
#endif
