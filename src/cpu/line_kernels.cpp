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
void mirror_line(char* to, const char* from, Index half, const char* factors, const char* common, bool inverse,
                 Index first, Index last) {
  using L = Interleaved<V>;
  using T = Scalar<V>;
  constexpr Index bytes = element_bytes<L>;
  constexpr Index elements = lanes<V> / 2;
  const auto one_by_one = [&](Index k) BF_LAMBDA {
    const auto entry = [&](Index i) BF_LAMBDA { return load<Complex<T>>(from + i * bytes); };
    const auto factor = load<Complex<T>>(factors + (k - first) * bytes);
    const MirroredPair<T> pair =
        mirrored_pair<T>(k, half, inverse, entry, common != nullptr ? factor * load<Complex<T>>(common) : factor);
    if (k > 0 || !inverse) store(to + (half - k) * bytes, pair.high);
    store(to + k * bytes, pair.low);
  };
  Index next = first;
  for (; next < last && (next == 0 || half <= elements); ++next) one_by_one(next);
  // The last slot may reach past `last`, where it repeats other work. In place it must not.
  const Index stop = to == from ? next + (last - next) / elements * elements : last;
  for (Index k = stop; k < last; ++k) one_by_one(k);
  const L gain = splat<L>(inverse ? 1 : 0.5);
  for (; next < stop; next += elements) {
    const Index k = std::min(next, half - elements);
    const Index mirror = half - k - elements + 1;
    Pairs<V> low = load_slot<L>(from + k * bytes);
    Pairs<V> high = reversed(load_slot<L>(from + mirror * bytes));
    const Pairs<V> factor = load_slot<L>(factors + (k - first) * bytes);
    mix_mirrored(low, high, common != nullptr ? times_entry(factor, common, 0) : factor, gain);
    store_slot(to + mirror * bytes, reversed(high));
    store_slot(to + k * bytes, low);
  }
}

template <class T, int R, LineKind Kind>
void short_line(char* to, const char* from, double scale, const void* factors) {
  constexpr bool inverse = Kind == LineKind::backward || Kind == LineKind::real_backward;
  Complex<T> x[R + 1];
  const auto mirror = [&]() BF_LAMBDA {
    unrolled<R / 2 + 1>([&](auto k) BF_LAMBDA {
      const auto entry = [&](int i) BF_LAMBDA { return x[i]; };
      const MirroredPair<T> pair =
          mirrored_pair<T>(k.value, R, inverse, entry, static_cast<const Complex<T>*>(factors)[k]);
      x[R - k] = pair.high;
      x[k] = pair.low;
    });
  };
  const auto* const source = reinterpret_cast<const T*>(from);
  auto* const target = reinterpret_cast<T*>(to);
  unrolled<Kind == LineKind::real_backward ? R + 1 : R>([&](auto j) BF_LAMBDA {
    x[j] = {source[2 * j], source[2 * j + 1]};
  });
  if constexpr (Kind == LineKind::real_backward) mirror();
  butterfly<R, T>([&](auto j) BF_LAMBDA { return x[j]; },
                  [&](auto k, Complex<T> y) BF_LAMBDA { x[inverse ? (R - k) % R : k] = y; });
  if constexpr (Kind == LineKind::real_forward) mirror();
  constexpr int count = Kind == LineKind::real_forward ? R + 1 : R;
  unrolled<count>([&](auto k) BF_LAMBDA {
    target[2 * k] = x[k].re;
    target[2 * k + 1] = x[k].im;
  });
  for (int i = 0; scale != 1 && i < 2 * count; ++i) target[i] *= static_cast<T>(scale);
}

template <class V>
void multiply_line(char* to, const char* from, const char* factors, double scale, Index count) {
  using L = Interleaved<V>;
  const L gain = splat<L>(scale);
  const auto multiply = [&](Index at, const auto& part) BF_LAMBDA {
    part.write(to + at, (scaled(Pairs<V>{part.read(from + at)}, gain) * Pairs<V>{part.read(factors + at)}).parts);
  };
  const Index whole = 2 * count / lanes<V>;
  for (Index i = 0; i < whole; ++i) multiply(i * vector_bytes, AllLanes<V>{});
  multiply(whole * vector_bytes, Part<V>(2 * count % lanes<V>));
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
  unrolled<cpu_scalar_radix + 1, 2>([&](auto radix) BF_LAMBDA {
    constexpr int r = radix.value;
    unrolled<is_unrolled(r, registers) ? 4 : 0>([&](auto kind) BF_LAMBDA {
      kernels.short_lines[kind][r] = short_line<Scalar<V>, r, static_cast<LineKind>(kind.value)>;
    });
  });
  kernels.mirror_line = mirror_line<V>;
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
