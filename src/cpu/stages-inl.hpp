// Stages of butterflies for one instruction set and the precision `BF_REAL`. Highway includes this once for each set.

#include "cpu/slots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

using V = Vector<BF_REAL>;

/// Arguments are copied first, since the compiler must assume that any store changes the originals.
template <class L, int R, bool Loads, bool Stores, bool Twiddled>
void unrolled_stage(const Stage& stage, const Sweep& sweep, Index first, Index count) {
  const Rows source = sweep.source;
  const Rows target = sweep.target;
  char* const block = sweep.block;
  Lookahead* const ahead = sweep.ahead;
  const Index row_bytes = sweep.width * element_bytes<L>;
  const Index last_start = (row_bytes - 1) & -slot_bytes<L>;
  const Column<L> last_column(last_start, row_bytes);
  const Index stride = stage.stride;
  const Butterfly* const butterflies = stage.butterflies;
  const auto* const all_twiddles = static_cast<const BF_REAL*>(stage.twiddles);
  const bool is_plain = !Stores || (sweep.factors == nullptr && sweep.scale == 1);
  const bool streams = sweep.streams;
  for (Index at = first; at < first + count; ++at) {
    char* const first_row = Loads && Stores ? nullptr : block + butterflies[at].place;
    const BF_REAL* const twiddles = Twiddled ? all_twiddles + 2 * Index{butterflies[at].twiddle} : nullptr;
    for (Index start = 0; start <= last_start; start += slot_bytes<L>) {
      step(ahead, R * slot_vectors<L>);
      const Column<L> column = start == last_start ? last_column : Column<L>(0, slot_bytes<L>);
      butterfly<R, L>(
          [&](auto j) BF_LAMBDA {
            if constexpr (Loads) return column.read(source.base + start + source.offsets[at * R + j]);
            return load_slot<L>(first_row + start + j * stride);
          },
          [&](auto k, Complex<L> x) BF_LAMBDA {
            if constexpr (Twiddled && k.value > 0) x = times_entry(x, twiddles, k - 1);
            if constexpr (!Stores) return store_slot(first_row + start + k * stride, x);
            if (!is_plain) [[unlikely]] {
              x = sweep.factors == nullptr ? scaled(x, splat<L>(sweep.scale))
                                           : times_entry(x, sweep.factors, at * R + k);
            }
            column.write(target.base + start + target.offsets[at * R + k], x, streams);
          });
    }
  }
}

/// Transposes a square of complex numbers.
template <int Count>
BF_INLINE void transpose_elements(V (&rows)[Count]) {
  if constexpr (sizeof(BF_REAL) == 8) {
    transpose_parts<1>(rows);
  } else {
    Vector<double> pairs[Count];
    unrolled<Count>([&](auto i) BF_LAMBDA { pairs[i] = __builtin_bit_cast(Vector<double>, rows[i]); });
    transpose(pairs);
    unrolled<Count>([&](auto i) BF_LAMBDA { rows[i] = __builtin_bit_cast(V, pairs[i]); });
  }
}

template <int R>
void lead_stage(const Lead& lead, const char* line, char* block, Lookahead* ahead) {
  using L = Interleaved<V>;
  constexpr int elements = lanes<V> / 2;
  constexpr int slots = (R + elements - 1) / elements;
  const Index row_bytes = lead.butterflies * element_bytes<L>;
  const char* twiddles = lead.twiddles;
  const Offset* places = lead.places;
  for (Index start = 0; start < row_bytes;
       start += vector_bytes, twiddles += Index{R - 1} * vector_bytes, places += elements) {
    step(ahead, R);
    const Column<L> column(start, row_bytes);
    V results[slots][elements] = {};
    butterfly<R, L>([&](auto j) BF_LAMBDA { return column.read(line + start + lead.points[j]); },
                    [&](auto k, Complex<L> x) BF_LAMBDA {
                      if constexpr (k.value > 0) x = x * load_slot<L>(twiddles + Index{k - 1} * vector_bytes);
                      results[k / elements][k % elements] = x.parts;
                    });
    unrolled<slots>([&](auto slot) BF_LAMBDA {
      transpose_elements(results[slot]);
      unrolled<elements>([&](auto i)
                             BF_LAMBDA { store(block + places[i] + Index{slot} * vector_bytes, results[slot][i]); });
    });
  }
}

/// Outputs `k` to `k + Count - 1` of a prime butterfly and their mirror images, as `butterfly_of_odd_prime` has them.
template <int Count, class L, class Store>
BF_INLINE void looped_outputs(int k, const Stage& stage, const Complex<L>* sums, const Complex<L>* differences,
                              const Store& put) {
  const int pairs = stage.radix / 2;
  Complex<L> even[Count];
  Complex<L> odd[Count];
  unrolled<Count>([&](auto i) BF_LAMBDA {
    even[i] = scaled_plus(sums[1], broadcast<L>(stage.roots, k - 1 + i, 0), sums[0]);
    odd[i] = scaled(differences[1], broadcast<L>(stage.roots, k - 1 + i, 1));
  });
  for (int j = 2; j <= pairs; ++j) {
    const Index entry = Index{j - 1} * pairs + k - 1;
    unrolled<Count>([&](auto i) BF_LAMBDA {
      even[i] = scaled_plus(sums[j], broadcast<L>(stage.roots, entry + i, 0), even[i]);
      odd[i] = scaled_plus(differences[j], broadcast<L>(stage.roots, entry + i, 1), odd[i]);
    });
  }
  unrolled<Count>([&](auto i) BF_LAMBDA {
    put(k + i, plus_i(even[i], odd[i]));
    put(stage.radix - k - i, minus_i(even[i], odd[i]));
  });
}

template <class L>
void looped_stage(const Stage& original, const Sweep& sweep, Index first, Index count) {
  const Stage stage = original;
  constexpr int together = vector_bytes == 64 || !is_split<L> ? 4 : 2;
  const int pairs = stage.radix / 2;
  Complex<L> sums[cpu_looped_radix / 2 + 1];
  Complex<L> differences[cpu_looped_radix / 2 + 1];
  for (const Butterfly* at = stage.butterflies + first; at != stage.butterflies + first + count; ++at) {
    for (Index start = 0; start < sweep.width * element_bytes<L>; start += slot_bytes<L>) {
      char* const slot = sweep.block + at->place + start;
      Complex<L> total = sums[0] = load_slot<L>(slot);
      for (int j = 1; j <= pairs; ++j) {
        const Complex<L> a = load_slot<L>(slot + j * stage.stride);
        const Complex<L> b = load_slot<L>(slot + (stage.radix - j) * stage.stride);
        sums[j] = a + b;
        differences[j] = a - b;
        total = total + sums[j];
      }
      store_slot(slot, total);
      const auto put = [&](int k, Complex<L> x) BF_LAMBDA {
        store_slot(slot + k * stage.stride,
                   stage.twiddles != nullptr ? times_entry(x, stage.twiddles, at->twiddle + k - 1) : x);
      };
      int k = 1;
      for (; k + together <= pairs + 1; k += together) {
        step(sweep.ahead, 2 * together * slot_vectors<L>);
        looped_outputs<together>(k, stage, sums, differences, put);
      }
      if (together > 2 && k + 1 <= pairs) looped_outputs<2>(std::exchange(k, k + 2), stage, sums, differences, put);
      if (k <= pairs) looped_outputs<1>(k, stage, sums, differences, put);
    }
  }
}

template <class L>
void move_scaled(char* to, const Offset* to_places, const char* from, const Offset* from_places, const void* factors,
                 Index count) {
  for (Index i = 0; i < count; ++i) {
    const Complex<L> x = load_slot<L>(from + from_places[i]);
    store_slot(to + to_places[i], factors != nullptr ? times_entry(x, factors, i) : x);
  }
}

template <class L>
void add_slot(char* to, const char* from) {
  store_slot(to, load_slot<L>(to) + load_slot<L>(from));
}

template <class L>
void add_stages_of(SlotKernels& kernels) {
  kernels.lanes = slot_bytes<L> / element_bytes<L>;
  kernels.slot_bytes = slot_bytes<L>;
  unrolled<cpu_unrolled_radix + 1, 1>([&](auto radix) BF_LAMBDA {
    constexpr int r = radix.value;
    if constexpr (is_unrolled(r, registers / slot_vectors<L>)) {
      kernels.radices[r] = {{unrolled_stage<L, r, true, false, false>, unrolled_stage<L, r, true, false, true>},
                            {unrolled_stage<L, r, false, false, false>, unrolled_stage<L, r, false, false, true>},
                            {unrolled_stage<L, r, false, true, false>, unrolled_stage<L, r, true, true, false>},
                            nullptr};
      if constexpr (!is_split<L>) kernels.radices[r].lead = lead_stage<r>;
    }
  });
  kernels.looped = looped_stage<L>;
  kernels.move_scaled = move_scaled<L>;
  kernels.add = add_slot<L>;
}

inline void add_stages(Kernels& kernels) {
  add_stages_of<V>(kernels.split);
  add_stages_of<Interleaved<V>>(kernels.interleaved);
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
