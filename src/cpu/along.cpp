#include "cpu/along.hpp"

#include <cstring>

namespace brickfield::cpu {

Along::Along(const Transform& transform, Type type, bool inverse, const Kernels& kernels)
    : kernels_(kernels), inverse_(inverse), element_bytes_(size_of(complex_of(type))) {
  const Recipe& recipe = transform.recipe;
  type = complex_of(type);
  length_ = recipe.length;
  if (recipe.padded_lead > 1) {
    prime_ = std::make_unique<PrimeRow>(recipe, kernels, type, inverse_);
  } else {
    row_ = std::make_unique<ComplexRow>(recipe, kernels, type, inverse_);
  }
  line_at_ = row_ ? row_->memory_bytes() : prime_->memory_bytes();

  if (transform.real) kind_ = transform.is_packed() ? Kind::packed_real : Kind::widened_real;
  if (kind_ == Kind::packed_real) {
    factors_ = Constants(mirror_factors(2 * length_, length_ / 2 + 1 + kernels.interleaved.lanes, inverse_), type);
  } else if (kind_ == Kind::widened_real && inverse_) {
    factors_ = Constants(hermitian_weights(length_), type);
  }
  if (kind_ != Kind::widened_real && length_ <= cpu_scalar_radix) {
    const LineKind real = inverse_ ? LineKind::real_backward : LineKind::real_forward;
    const LineKind complex = inverse_ ? LineKind::backward : LineKind::forward;
    short_line_ = kernels.short_lines[static_cast<std::size_t>(kind_ == Kind::complex ? complex : real)][length_];
  }
}

void Along::run_real(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const {
  char* const line = memory + line_at_;
  const Index half = length_ / 2 + 1;
  if (kind_ == Kind::packed_real && inverse_) {
    kernels_.mirror_line(line, from, length_, factors_.data(), nullptr, true, 0, half);
    run_complex(line, to, memory, scale, false, ahead);
  } else if (kind_ == Kind::packed_real) {
    run_complex(from, line, memory, scale, false, ahead);
    kernels_.mirror_line(to, line, length_, factors_.data(), nullptr, false, 0, half);
  } else if (inverse_) {
    // The result is the real part of the half spectrum's transform, with its inner entries doubled.
    kernels_.multiply_line(line, from, factors_.data(), 1, half);
    std::memset(line + half * element_bytes_, 0, (length_ - half) * element_bytes_);
    for (const Index k : {Index{0}, length_ == 2 ? Index{1} : 0}) {
      std::memcpy(line + k * element_bytes_, from + k * element_bytes_, element_bytes_ / 2);
      std::memset(line + k * element_bytes_ + element_bytes_ / 2, 0, element_bytes_ / 2);
    }
    run_complex(line, line, memory, scale, false, ahead);
    kernels_.unzip(to, nullptr, line, length_);
  } else {
    kernels_.zip(line, from, nullptr, length_);
    run_complex(line, line, memory, scale, false, ahead);
    std::memcpy(to, line, half * element_bytes_);
  }
}

}  // namespace brickfield::cpu
