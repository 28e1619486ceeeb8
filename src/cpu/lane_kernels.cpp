// What happens to a block with a line in each lane, before and after its butterflies.

#include "cpu/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/slots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

template <class V>
void turn_in(const Turn& original) {
  const Turn turn = original;
  for (Index next = 0; next < turn.count; next += lanes<V>) {
    const Index first = std::min(next, turn.count - lanes<V>);
    step(turn.ahead, lanes<V>);
    V rows[lanes<V>];
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] = load<V>(turn.rows[i] + first * sizeof(Scalar<V>)); });
    transpose(rows);
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { store(turn.block + turn.places[first + i], rows[i]); });
  }
}

template <class V>
void turn_out(const Turn& original) {
  const Turn turn = original;
  const V scale = splat<V>(turn.scale);
  for (Index next = 0; next < turn.count; next += lanes<V>) {
    const Index first = std::min(next, turn.count - lanes<V>);
    const Index column = first * static_cast<Index>(sizeof(Scalar<V>));
    step(turn.ahead, lanes<V>);
    V rows[lanes<V>];
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] = load<V>(turn.block + turn.places[first + i]); });
    if (turn.scale != 1) unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] *= scale; });
    transpose(rows);
    if (turn.streams) {
      unrolled<lanes<V>>([&](auto i) BF_LAMBDA { stream(turn.rows[i] + column, rows[i]); });
    } else {
      unrolled<lanes<V>>([&](auto i) BF_LAMBDA { store(turn.rows[i] + column, rows[i]); });
    }
  }
}

template <class V>
constexpr int element_in(int lane, int count) {
  return static_cast<int>(split_element(lane, count, vector_bytes));
}

template <class V>
constexpr int lane_of(int element, int count) {
  int lane = 0;
  while (element_in<V>(lane, count) != element) ++lane;
  return lane;
}

template <class V>
void strip_in(const Strip& original) {
  const Strip strip = original;
  const Column<V> column(0, slot_bytes<V>);
  for (Index i = 0; i < strip.count; ++i) {
    if (i % 8 == 0) step(strip.ahead, strip.is_complex ? 16 : 8);
    const char* const from = strip.rows.base + strip.rows.offsets[i];
    if (strip.is_complex) {
      store_slot(strip.block + strip.places[2 * i], column.read(from));
    } else {
      store(strip.block + strip.places[i], permute<element_in<V>>(load<V>(from)));
    }
  }
}

template <class V>
void strip_out(const Strip& original) {
  const Strip strip = original;
  const Column<V> column(0, slot_bytes<V>);
  const V scale = splat<V>(strip.scale);
  for (Index i = 0; i < strip.count; ++i) {
    char* const to = strip.rows.base + strip.rows.offsets[i];
    if (i + 8 < strip.count) __builtin_prefetch(strip.rows.base + strip.rows.offsets[i + 8] + slot_bytes<V>, 1, 2);
    if (strip.is_complex) {
      column.write(to, scaled(load_slot<V>(strip.block + strip.places[2 * i]), scale), false);
    } else {
      store(to, permute<lane_of<V>>(load<V>(strip.block + strip.places[i]) * scale));
    }
  }
}

template <class V>
void mix_all_mirrored(char* block, const Offset* places, Index half, const void* factors, double gain) {
  const V gains = splat<V>(gain);
  for (Index k = 0; 2 * k <= half; ++k) {
    char* const low_slot = block + places[k];
    char* const high_slot = block + places[half - k];
    Complex<V> low = load_slot<V>(low_slot);
    Complex<V> high = load_slot<V>(high_slot);
    mix_mirrored(low, high, {broadcast<V>(factors, k, 0), broadcast<V>(factors, k, 1)}, gains);
    store_slot(high_slot, high);
    store_slot(low_slot, low);
  }
}

template <class V>
void mix_pairs(char* block, const Offset* places, Index length, bool inverse) {
  for (Index k = 0; 2 * k < length; ++k) {
    Complex<V> low = load_slot<V>(block + places[k]);
    Complex<V> high = load_slot<V>(block + places[k == 0 && !inverse ? 0 : length - k]);
    if (k == 0 && inverse) low.im = high.im = V{};
    inverse ? combine_pair(low, high) : separate_pair(low, high, splat<V>(0.5));
    store_slot(block + places[k], low);
    store_slot(block + places[length - k], high);
  }
}

template <class V>
void reflect(char* block, const Offset* places, Index length) {
  for (Index k = 1; 2 * k < length; ++k) {
    store_slot(block + places[length - k], conjugate(load_slot<V>(block + places[k])));
  }
}

template <class V>
void multiply(char* block, const Offset* places, Index count, const char* factors, const char* common) {
  const Complex<V> shared = common != nullptr ? load_slot<V>(common) : Complex<V>{};
  for (Index i = 0; i < count; ++i) {
    Complex<V> x = load_slot<V>(block + places[i]) * load_slot<V>(factors + i * 2 * vector_bytes);
    if (common != nullptr) x = x * shared;
    store_slot(block + places[i], x);
  }
}

template <class V>
void add_lanes_of(Kernels& kernels) {
  kernels.vector_bytes = vector_bytes;
  kernels.registers = registers;
  kernels.turn_in = turn_in<V>;
  kernels.turn_out = turn_out<V>;
  kernels.strip_in = strip_in<V>;
  kernels.strip_out = strip_out<V>;
  kernels.mix_mirrored = mix_all_mirrored<V>;
  kernels.mix_pairs = mix_pairs<V>;
  kernels.reflect = reflect<V>;
  kernels.multiply = multiply<V>;
}

void add_lanes(Type type, Kernels& kernels) {
  return type == f32 ? add_lanes_of<Vector<float>>(kernels) : add_lanes_of<Vector<double>>(kernels);
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void brickfield::cpu::add_lane_kernels(Simd simd, Type type, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_lanes)(type, kernels);
}
#endif
