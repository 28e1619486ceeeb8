#include "cpu/constants.hpp"

#include <cstring>

namespace brickfield::cpu {

Constants::Constants(const std::vector<Exact>& values, Type type)
    : size_(std::ssize(values) * size_of(complex_of(type))) {
  if (size_ == 0) return;
  lines_.resize(ceil_div(size_, sizeof(Line)));
  if (real_of(type) == f32) {
    std::memcpy(lines_.data(), rounded<float>(values).data(), size_);
  } else {
    std::memcpy(lines_.data(), rounded<double>(values).data(), size_);
  }
}

}  // namespace brickfield::cpu
