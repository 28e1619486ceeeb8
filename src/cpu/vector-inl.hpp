// The SIMD vector of one instruction set, and the shared steps compiled for it. Highway includes this once for each.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "cpu/kernels.hpp"

#undef BF_INLINE
#undef BF_LAMBDA
#define BF_INLINE [[gnu::always_inline]] inline
#define BF_LAMBDA __attribute__((always_inline)) HWY_ATTR

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Highway's baseline may have a single lane, where every 64-bit CPU has 16 bytes.
inline constexpr int vector_bytes = HWY_TARGET == HWY_AVX3 ? 64 : HWY_TARGET == HWY_AVX2 ? 32 : 16;

inline constexpr int registers = vector_bytes == 64 || HWY_ARCH_ARM ? 32 : 16;

/// The compiler's own vector type. Unlike Highway's it has constant shuffles, and a minus that folds into a later sum.
template <class T>
struct VectorOf {
  typedef T Type __attribute__((vector_size(vector_bytes)));  // NOLINT(modernize-use-using): GCC drops it from an alias
};
template <class T>
using Vector = typename VectorOf<T>::Type;

template <class V>
using Scalar = std::remove_cvref_t<decltype(std::declval<V>()[0])>;

template <class V>
inline constexpr int lanes = vector_bytes / static_cast<int>(sizeof(Scalar<V>));

/// The lanes in 16 bytes, within which shuffles are cheapest.
template <class V>
inline constexpr int near_lanes = 16 / static_cast<int>(sizeof(Scalar<V>));

template <class V>
using Native = hn::Vec<hn::ScalableTag<Scalar<V>>>;

template <class V>
BF_INLINE Native<V> native(V v) {
  return __builtin_bit_cast(Native<V>, v);
}

/// A vector of complex numbers as they lie in memory, or a real factor for one.
template <class V>
struct Interleaved {
  V parts;
};

template <class L>
struct LaneTraits {
  using Vector = L;
  static constexpr bool is_split = true;
};
template <class V>
struct LaneTraits<Interleaved<V>> {
  using Vector = V;
  static constexpr bool is_split = false;
};

template <class L, class T>
BF_INLINE L splat(T x) {
  using V = typename LaneTraits<L>::Vector;
  if constexpr (std::is_floating_point_v<V>) {
    return static_cast<V>(x);
  } else {
    return L{static_cast<Scalar<V>>(x) - V{}};
  }
}

template <class V>
BF_INLINE V negate(V a) {
  return -a;
}

template <class V>
BF_INLINE V mul_add(V a, V b, V c) {
  if constexpr (std::is_floating_point_v<V>) {
    return vector_bytes > 16 ? std::fma(a, b, c) : a * b + c;
  } else if constexpr (sizeof(Native<V>) == sizeof(V)) {
    return __builtin_bit_cast(V, hn::MulAdd(native(a), native(b), native(c)));
  } else {
    return a * b + c;
  }
}

template <class V>
BF_INLINE V neg_mul_add(V a, V b, V c) {
  return mul_add(-a, b, c);
}

// clang-format off
#include "steps/complex.hpp"
#include "steps/roots.hpp"
#include "steps/butterfly.hpp"
#include "steps/real.hpp"
// clang-format on

template <class V>
BF_INLINE V load(const char* from) {
  V v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class V>
BF_INLINE void store(char* to, V v) {
  std::memcpy(to, &v, sizeof v);
}

/// Stores past the caches, to an aligned address.
template <class V>
BF_INLINE void stream(char* to, V v) {
  if constexpr (sizeof(Native<V>) == sizeof(V)) {
    hn::Stream(native(v), hn::ScalableTag<Scalar<V>>{}, reinterpret_cast<Scalar<V>*>(to));
  } else {
    store(to, v);
  }
}

/// Lane `i` of the result is lane `Pattern::from(i)` of `a` followed by `b`.
template <class Pattern, class V, int... Lane>
BF_INLINE V shuffle(V a, V b, std::integer_sequence<int, Lane...> /*lanes*/) {
  return __builtin_shufflevector(a, b, Pattern::from(Lane)...);
}

template <template <class, int> class Pattern, class V>
BF_INLINE Complex<V> shuffle_both(V a, V b) {
  constexpr auto all = std::make_integer_sequence<int, lanes<V>>{};
  return {shuffle<Pattern<V, 0>>(a, b, all), shuffle<Pattern<V, 1>>(a, b, all)};
}

/// Within each 16 bytes, the lower or upper halves of both vectors, in turn.
template <class V, int Upper>
struct Zip {
  static constexpr int from(int i) {
    return i % 2 * lanes<V> + i / near_lanes<V> * near_lanes<V> + (Upper * near_lanes<V> + i % near_lanes<V>) / 2;
  }
};

/// Undoes `Zip`: within each 16 bytes, the even or odd lanes of one vector and then of the other.
template <class V, int Odd>
struct Unzip {
  static constexpr int from(int i) {
    const int twice = 2 * (i % near_lanes<V>);
    return twice / near_lanes<V> * lanes<V> + i / near_lanes<V> * near_lanes<V> + twice % near_lanes<V> + Odd;
  }
};

/// The even or odd 16-byte parts of one vector and then of the other.
template <class V, int Odd>
struct UnzipParts {
  static constexpr int from(int i) { return (2 * (i / near_lanes<V>)+Odd) * near_lanes<V> + i % near_lanes<V>; }
};

/// Lane `i` of the result is lane `from(i)` of `a`.
template <auto From, class V>
BF_INLINE V permute(V a) {
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) BF_LAMBDA {
    return __builtin_shufflevector(a, a, From(Lane, lanes<V>)...);
  }
  (std::make_integer_sequence<int, lanes<V>>{});
}

/// Transposes squares of `Count` vectors, in units of 16 bytes, in which `Near` neighbours in `rows` go alike.
template <int Near, class V, int Count>
BF_INLINE void transpose_parts(V (&rows)[Count]) {
  unrolled<vector_bytes / 32>([&](auto /*round*/) BF_LAMBDA {
    V next[Count];
    unrolled<Count / 2>([&](auto pair) BF_LAMBDA {
      constexpr int first = pair.value / Near * 2 * Near + pair.value % Near;
      const Complex<V> both = shuffle_both<UnzipParts>(rows[first], rows[first + Near]);
      next[pair] = both.re;
      next[pair + Count / 2] = both.im;
    });
    unrolled<Count>([&](auto i) BF_LAMBDA { rows[i] = next[i]; });
  });
}

/// Transposes each square of 16-byte rows, and then the squares.
template <class V>
BF_INLINE void transpose(V (&rows)[lanes<V>]) {
  constexpr int near = near_lanes<V>;
  unrolled<near / 2>([&](auto /*round*/) BF_LAMBDA {
    V next[lanes<V>];
    unrolled<lanes<V> / 2>([&](auto pair) BF_LAMBDA {
      constexpr int first = pair.value / (near / 2) * near + pair.value % (near / 2);
      const Complex<V> both = shuffle_both<Zip>(rows[first], rows[first + near / 2]);
      next[2 * pair] = both.re;
      next[2 * pair + 1] = both.im;
    });
    unrolled<lanes<V>>([&](auto i) BF_LAMBDA { rows[i] = next[i]; });
  });
  transpose_parts<near>(rows);
}

/// The first few lanes of a vector, for the end of a row. Memory beyond them is not touched.
template <class V>
class Part {
 public:
  BF_INLINE explicit Part(Index count)
      : count_(count < lanes<V> ? (count > 0 ? count : 0) : lanes<V>),
        mask_(hn::FirstN(Tag{}, static_cast<std::size_t>(count_))) {}

  BF_INLINE bool is_empty() const { return count_ == 0; }

  BF_INLINE V read(const char* from) const {
    if (vector_bytes < 64 && count_ == lanes<V>) return load<V>(from);
    if constexpr (vector_bytes > 16) {
      return __builtin_bit_cast(V, hn::MaskedLoad(mask_, Tag{}, reinterpret_cast<const Scalar<V>*>(from)));
    } else {
      V v{};
      std::memcpy(&v, from, count_ * sizeof(Scalar<V>));
      return v;
    }
  }

  BF_INLINE void write(char* to, V v) const {
    if (vector_bytes < 64 && count_ == lanes<V>) return store(to, v);
    if constexpr (vector_bytes > 16) {
      hn::BlendedStore(native(v), mask_, Tag{}, reinterpret_cast<Scalar<V>*>(to));
    } else {
      std::memcpy(to, &v, count_ * sizeof(Scalar<V>));
    }
  }

 private:
  using Tag = hn::ScalableTag<Scalar<V>>;
  Index count_;
  decltype(hn::FirstN(Tag{}, 0)) mask_;
};

/// The `Part` that has all lanes.
template <class V>
struct AllLanes {
  BF_INLINE V read(const char* from) const { return load<V>(from); }
  BF_INLINE void write(char* to, V v) const { store(to, v); }
};

}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
