// Real numbers as they are stored, and as they are computed. Results are rounded to the nearest.

template <Format F>
struct Stored {
  using Type = Real;
  static BF_INLINE Real decode(Real x) { return x; }
  static BF_INLINE Real encode(Real x) { return x; }
};

template <>
struct Stored<Format::half> {
#ifdef __CUDA_ARCH__
  using Type = unsigned short;
  static BF_INLINE float decode(Type x) {
    float wide = 0;
    asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(x));
    return wide;
  }
  static BF_INLINE Type encode(float x) {
    Type narrow = 0;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(x));
    return narrow;
  }
#else
  using Type = _Float16;
  static BF_INLINE float decode(Type x) { return x; }
  static BF_INLINE Type encode(float x) { return static_cast<Type>(x); }
#endif
};

template <>
struct Stored<Format::brain> {
  using Type = unsigned short;
  static BF_INLINE float decode(Type x) { return __uint_as_float(unsigned{x} << 16); }
  static BF_INLINE Type encode(float x) {
    const unsigned bits = x != x ? 0x7fc00000 : __float_as_uint(x);
    return static_cast<Type>((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};
