// What happens to a block of lines before and after its butterflies.

#include "cpu/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/line_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

/// Transposes each square of 16-byte rows, and then the squares.
template <class V>
BF_INLINE void transpose(V (&rows)[lanes<V>]) {
  constexpr int near = near_lanes<V>;
  constexpr int parts = lanes<V> / near;
  V next[lanes<V>];
  const auto commit = [&]() BF_LAMBDA { unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] = next[i]; }); };
  unrolled<near / 2>([&](auto /*round*/) BF_LAMBDA {
    unrolled<lanes<V> / 2>([&](auto pair) BF_LAMBDA {
      constexpr int first = pair.value / (near / 2) * near + pair.value % (near / 2);
      const Complex<V> both = shuffle_both<Zip>(rows[first], rows[first + near / 2]);
      next[2 * pair] = both.re;
      next[2 * pair + 1] = both.im;
    });
    commit();
  });
  unrolled<parts / 2>([&](auto /*round*/) BF_LAMBDA {
    unrolled<lanes<V> / 2>([&](auto pair) BF_LAMBDA {
      constexpr int first = pair.value / near * 2 * near + pair.value % near;
      const Complex<V> both = shuffle_both<UnzipParts>(rows[first], rows[first + near]);
      next[pair] = both.re;
      next[pair + lanes<V> / 2] = both.im;
    });
    commit();
  });
}

template <class V>
void turn_in(const Turn& original) {
  const Turn turn = original;
  Lookahead ahead = *turn.ahead;
  for (Index next = 0; next < turn.count; next += lanes<V>) {
    const Index first = std::min(next, turn.count - lanes<V>);
    ahead.step(lanes<V> / 2);
    V rows[lanes<V>];
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] = load<V>(turn.rows[i] + first * sizeof(Scalar<V>)); });
    transpose(rows);
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { store(turn.block + turn.places[first + i], rows[i]); });
  }
  *turn.ahead = ahead;
}

template <class V>
void turn_out(const Turn& original) {
  const Turn turn = original;
  Lookahead ahead = *turn.ahead;
  const V scale = splat<V>(turn.scale);
  for (Index next = 0; next < turn.count; next += lanes<V>) {
    const Index first = std::min(next, turn.count - lanes<V>);
    const Index column = first * static_cast<Index>(sizeof(Scalar<V>));
    ahead.step(lanes<V> / 2);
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
  *turn.ahead = ahead;
}

template <class V>
void mix_all_mirrored(char* block, const Offset* places, Index half, const void* factors, double gain) {
  const V gains = splat<V>(gain);
  for (Index k = 0; 2 * k <= half; ++k) {
    char* const low_slot = block + places[k];
    char* const high_slot = block + places[half - k];
    Complex<V> low = load_slot<V>(low_slot);
    Complex<V> high = load_slot<V>(high_slot);
    mix_mirrored(low, high, broadcast<V>(factors, k), gains);
    store_slot(high_slot, high);
    store_slot(low_slot, low);
  }
}

template <class V>
void reflect(char* block, const Offset* places, Index length) {
  for (Index k = 1; 2 * k < length; ++k) {
    store_slot(block + places[length - k], conjugate(load_slot<V>(block + places[k])));
  }
}

template <class V>
void move_scaled(char* to, const Offset* to_places, const char* from, const Offset* from_places, const void* factors,
                 Index count) {
  for (Index i = 0; i < count; ++i) {
    store_slot(to + to_places[i], load_slot<V>(from + from_places[i]) * broadcast<V>(factors, i));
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

void stream_bytes(char* to, const char* from, Index bytes) {
  const Index head = std::min(bytes, static_cast<Index>(-reinterpret_cast<std::uintptr_t>(to) % 64));
  const Index tail = head + (bytes - head) / 64 * 64;
  std::memcpy(to, from, head);
  for (Index at = head; at < tail; at += vector_bytes) stream(to + at, load<Vector<float>>(from + at));
  std::memcpy(to + tail, from + tail, bytes - tail);
}

void fence() { hwy::FlushStream(); }

template <class V>
void add_lines_of(Kernels& kernels) {
  kernels.lanes = lanes<V>;
  kernels.vector_bytes = vector_bytes;
  kernels.registers = vector_bytes == 64 || HWY_ARCH_ARM ? 32 : 16;
  kernels.turn_in = turn_in<V>;
  kernels.turn_out = turn_out<V>;
  kernels.mix_mirrored = mix_all_mirrored<V>;
  kernels.reflect = reflect<V>;
  kernels.move_scaled = move_scaled<V>;
  kernels.multiply = multiply<V>;
  kernels.stream = stream_bytes;
  kernels.fence = fence;
}

void add_lines(Type type, Kernels& kernels) {
  return type == f32 ? add_lines_of<Vector<float>>(kernels) : add_lines_of<Vector<double>>(kernels);
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void brickfield::cpu::add_line_kernels(Simd simd, Type type, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_lines)(type, kernels);
}
#endif
