#include "cpu/pointwise_steps.hpp"

#include <cstring>

#include "plan/tables.hpp"

#define BF_INLINE inline
#define BF_LAMBDA

namespace brickfield::cpu {
namespace {

template <class T>
T mul_add(T a, T b, T c) {
  return a * b + c;
}

template <class T>
T neg_mul_add(T a, T b, T c) {
  return c - a * b;
}

template <class T>
T negate(T a) {
  return -a;
}

#include "steps/complex.hpp"
#include "steps/real.hpp"

template <class T, bool IsComplex>
Complex<T> read(const char* from) {
  Complex<T> x{};
  std::memcpy(&x, from, IsComplex ? sizeof x : sizeof(T));
  return x;
}

template <class T, bool FromComplex, bool ToComplex>
void convert(const Run& original, const Pass& pass, const char* /*factors*/) {
  const Run run = original;
  const auto scale = static_cast<T>(pass.scale);
  for (Index i = 0; i < run.count; ++i) {
    Complex<T> x{};
    if (run.from != nullptr) x = scaled(read<T, FromComplex>(run.from + i * run.from_stride), scale);
    std::memcpy(run.to + i * run.to_stride, &x, ToComplex ? sizeof x : sizeof(T));
  }
}

template <class T>
void mirror(const Run& original, const Pass& pass, const char* factors) {
  const Run run = original;
  const Index half = pass.multiply.value().length / 2;
  const bool inverse = pass.inverse;
  for (Index i = 0; i < run.count; ++i) {
    const char* const line = run.from + i * run.from_stride;
    const Index k = run.index + i * run.index_step;
    const Index near = std::min(k, half - k);
    const auto factor = [&](Index entry) { return read<T, true>(factors + entry * sizeof(Complex<T>)); };
    const MirroredPair<T> pair = mirrored_pair<T>(
        near, half, inverse, [&](Index at) { return read<T, true>(line + at * run.mirror_stride); },
        factor(near % mirror_period) * factor(mirror_period + near / mirror_period));
    const Complex<T> x = near == k ? pair.low : pair.high;
    std::memcpy(run.to + i * run.to_stride, &x, sizeof x);
  }
}

template <class T>
Converter converter_of(const Pass& pass) {
  if (pass.multiply && pass.multiply->kind == Multiply::Kind::mirror) return mirror<T>;
  if (is_complex(pass.source.type))
    return is_complex(pass.target.type) ? convert<T, true, true> : convert<T, true, false>;
  return is_complex(pass.target.type) ? convert<T, false, true> : convert<T, false, false>;
}

}  // namespace

Converter converter_for(const Pass& pass) {
  return real_of(pass.source.type) == f32 ? converter_of<float>(pass) : converter_of<double>(pass);
}

}  // namespace brickfield::cpu
