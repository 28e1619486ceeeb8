#include "cpu/constants.hpp"

#include <cstring>

namespace brickfield::cpu {
namespace {

template <class T>
void write_as(char* to, Index gap, Exact value) {
  const auto re = static_cast<T>(value.real());
  const auto im = static_cast<T>(value.imag());
  std::memcpy(to, &re, sizeof re);
  std::memcpy(to + gap, &im, sizeof im);
}

}  // namespace

void write_number(char* to, Index gap, Exact value, Type type) {
  return real_of(type) == f32 ? write_as<float>(to, gap, value) : write_as<double>(to, gap, value);
}

Constants::Constants(const std::vector<Exact>& values, Type type) : bytes_(values.size() * size_of(complex_of(type))) {
  const Index part = size_of(real_of(type));
  for (Index i = 0; i < std::ssize(values); ++i) write_number(bytes_.data() + 2 * part * i, part, values[i], type);
}

}  // namespace brickfield::cpu
