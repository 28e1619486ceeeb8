// Between the ways in which numbers are stored and the way in which they are computed.

#include "cpu/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/code_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/slots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brickfield::cpu::HWY_NAMESPACE {
namespace {

using Floats = Vector<float>;
using Bits = Vector<std::int32_t>;
typedef std::uint16_t Shorts __attribute__((vector_size(vector_bytes / 2)));  // NOLINT(modernize-use-using)

constexpr int magnitude = 0x7fffffff;
constexpr int infinity = 0x7f800000;

/// The bits of `2^power` in single precision.
constexpr int two_to(int power) { return (127 + power) << 23; }

/// Adds two numbers in single precision.
BF_INLINE Bits sum(Bits a, float b) { return __builtin_bit_cast(Bits, __builtin_bit_cast(Floats, a) + b); }

/// Drops the lowest bits, rounding to the nearest and in a tie to even.
template <int Dropped>
BF_INLINE Bits rounded_off(Bits x) {
  return (x + ((1 << (Dropped - 1)) - 1) + (x >> Dropped & 1)) >> Dropped;
}

// Highway 1.0.3's own conversions truncate on some targets, and lose infinities.
struct Half {
  static constexpr int bias = two_to(-15);

  BF_INLINE static Bits decode(Bits x) {
    const Bits normal = ((x & 0x7fff) << 13) + bias;
    const Bits subnormal = sum(normal + (1 << 23), -0x1p-14F);
    return (x & 0x8000) << 16 | (normal < two_to(-14) ? subnormal : normal < two_to(16) ? normal : normal | infinity);
  }

  BF_INLINE static Bits encode(Bits x) {
    const Bits size = x & magnitude;
    // Adding a half leaves a small number's multiples of 2^-24 in the lowest bits.
    const Bits finite = size < two_to(-14) ? sum(size, 0.5F) - two_to(-1) : rounded_off<13>(size - bias);
    return (x >> 16 & 0x8000) | (size < two_to(16) ? finite : size > infinity ? Bits{} + 0x7e00 : Bits{} + 0x7c00);
  }
};

struct Brain {
  BF_INLINE static Bits decode(Bits x) { return x << 16; }

  BF_INLINE static Bits encode(Bits x) {
    const Bits size = x & magnitude;
    return (x >> 16 & 0x8000) | rounded_off<16>(size > infinity ? Bits{} + 0x7fc00000 : size);
  }
};

/// Turns `count` numbers of one vector type into as many of another.
template <class To, class From, class Map>
BF_INLINE void convert_all(char* to, const char* from, Index count, const Map& map) {
  for (; count >= lanes<Floats>; count -= lanes<Floats>, to += sizeof(To), from += sizeof(From)) {
    store(to, map(load<From>(from)));
  }
  if (count == 0) return;
  From rest{};
  std::memcpy(&rest, from, count * sizeof rest[0]);
  const To result = map(rest);
  std::memcpy(to, &result, count * sizeof result[0]);
}

template <class Format>
void decode(char* to, const char* from, Index count) {
  convert_all<Bits, Shorts>(to, from, count,
                            [](Shorts x) BF_LAMBDA { return Format::decode(__builtin_convertvector(x, Bits)); });
}

template <class Format>
void encode(char* to, const char* from, Index count) {
  convert_all<Shorts, Bits>(to, from, count,
                            [](Bits x) BF_LAMBDA { return __builtin_convertvector(Format::encode(x), Shorts); });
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

/// Calls `move(at, parts, low, high)` for each vector of parts, which makes two of elements.
template <class V, class Move>
BF_INLINE void each_vector(Index count, const Move& move) {
  Index at = 0;
  for (; count >= lanes<V>; count -= lanes<V>, at += vector_bytes)
    move(at, AllLanes<V>{}, AllLanes<V>{}, AllLanes<V>{});
  if (count > 0) move(at, Part<V>(count), Part<V>(2 * count), Part<V>(2 * count - lanes<V>));
}

template <class V>
void zip(char* to, const char* reals, const char* imaginaries, Index count) {
  each_vector<V>(count, [&](Index at, const auto& parts, const auto& low, const auto& high) BF_LAMBDA {
    const Complex<V> x =
        shuffle_both<Spread>(parts.read(reals + at), imaginaries != nullptr ? parts.read(imaginaries + at) : V{});
    low.write(to + 2 * at, x.re);
    high.write(to + 2 * at + vector_bytes, x.im);
  });
}

template <class V>
void unzip(char* reals, char* imaginaries, const char* from, Index count) {
  each_vector<V>(count, [&](Index at, const auto& parts, const auto& low, const auto& high) BF_LAMBDA {
    const Complex<V> x = shuffle_both<Gather>(low.read(from + 2 * at), high.read(from + 2 * at + vector_bytes));
    parts.write(reals + at, x.re);
    if (imaginaries != nullptr) parts.write(imaginaries + at, x.im);
  });
}

void add_codes(Type type, Kernels& kernels) {
  kernels.zip = type == f32 ? zip<Vector<float>> : zip<Vector<double>>;
  kernels.unzip = type == f32 ? unzip<Vector<float>> : unzip<Vector<double>>;
  kernels.half = {decode<Half>, encode<Half>};
  kernels.brain = {decode<Brain>, encode<Brain>};
}

}  // namespace
}  // namespace brickfield::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void brickfield::cpu::add_code_kernels(Simd simd, Type type, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_codes)(type, kernels);
}
#endif
