// Steps on one contiguous line, with neighbouring elements in the lanes.

#include "cpu/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/line_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/slots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

template <class V>
BF_INLINE Pairs<V> reversed(Pairs<V> x) {
  return {permute<reversed_elements>(x.parts)};
}

template <class V>
void mirror_line(char* to, const char* from, Index half, const void* table, bool inverse, Index first, Index last) {
  using L = Interleaved<V>;
  using T = Scalar<V>;
  constexpr Index bytes = element_bytes<L>;
  constexpr Index elements = lanes<V> / 2;
  const auto* const factors = static_cast<const char*>(table);
  const auto one_by_one = [&](Index k) BF_LAMBDA {
    const auto entry = [&](Index i) BF_LAMBDA { return load<Complex<T>>(from + i * bytes); };
    const auto factor = [&](Index i) BF_LAMBDA { return load<Complex<T>>(factors + i * bytes); };
    store(to + k * bytes, mirrored_entry<T>(k, half, inverse, entry, factor));
    if (k > 0 || !inverse) store(to + (half - k) * bytes, mirrored_entry<T>(half - k, half, inverse, entry, factor));
  };
  if (first == 0) one_by_one(first++);
  if (last - first < 2 || half <= elements) {
    for (Index k = first; k < last; ++k) one_by_one(k);
    return;
  }
  // The last slot may reach over the middle, where it repeats what its mirror image gives.
  const L gain = splat<L>(inverse ? 1 : 0.5);
  for (Index next = first; next < last; next += elements) {
    const Index k = std::min(next, half - elements);
    const Index mirror = half - k - elements + 1;
    Pairs<V> low = load_slot<L>(from + k * bytes);
    Pairs<V> high = reversed(load_slot<L>(from + mirror * bytes));
    mix_mirrored(low, high, load_slot<L>(factors + k * bytes), gain);
    store_slot(to + mirror * bytes, reversed(high));
    store_slot(to + k * bytes, low);
  }
}

/// The lower or upper half of one vector, each lane followed by one of the other.
template <class V, int Upper>
struct Spread {
  static constexpr int from(int i) { return i % 2 * lanes<V> + (Upper * lanes<V> + i) / 2; }
};

template <class V, int Odd>
struct Gather {
  static constexpr int from(int i) { return 2 * i + Odd; }
};

template <class V>
void widen(char* to, const char* from, Index count) {
  for (Index i = 0; i < count; i += lanes<V>, from += vector_bytes, to += slot_bytes<V>) {
    store_slot(to, shuffle_both<Spread>(Part<V>(count - i).read(from), V{}));
  }
}

template <class V>
void narrow(char* to, const char* from, Index count) {
  for (Index i = 0; i < count; i += lanes<V>, from += slot_bytes<V>, to += vector_bytes) {
    Part<V>(count - i).write(to, shuffle_both<Gather>(load<V>(from), load<V>(from + vector_bytes)).re);
  }
}

template <class V>
void multiply_line(char* to, const char* from, const char* factors, double scale, Index count) {
  using L = Interleaved<V>;
  const L gain = splat<L>(scale);
  for (Index at = 0; at < count * element_bytes<L>; at += vector_bytes) {
    const Column<L> column(at, count * element_bytes<L>);
    column.write(to + at, scaled(column.read(from + at), gain) * column.read(factors + at), false);
  }
}

void stream_bytes(char* to, const char* from, Index bytes) {
  using V = Vector<float>;
  const auto edge = [&](Index first, Index last) BF_LAMBDA {
    for (Index at = first; at < last; at += vector_bytes) {
      const Part<V> part((last - at) / 4);
      part.write(to + at, part.read(from + at));
    }
  };
  const Index head = std::min(bytes, static_cast<Index>(-reinterpret_cast<std::uintptr_t>(to) % 64));
  const Index tail = head + (bytes - head) / 64 * 64;
  if (head % 4 != 0) return static_cast<void>(std::memcpy(to, from, bytes));
  edge(0, head);
  for (Index at = head; at < tail; at += vector_bytes) stream(to + at, load<V>(from + at));
  edge(tail, bytes);
}

void fence() { hwy::FlushStream(); }

template <class V>
void add_lines_of(Kernels& kernels) {
  kernels.mirror_line = mirror_line<V>;
  kernels.widen = widen<V>;
  kernels.narrow = narrow<V>;
  kernels.multiply_line = multiply_line<V>;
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
