#include "cpu/prime_row.hpp"

#include <cstring>

namespace brickfield::cpu {
namespace {

Recipe convolution_of(const Recipe& recipe) {
  return {.length = recipe.padded, .radices = recipe.padded_radices, .lead = recipe.padded_lead};
}

}  // namespace

PrimeRow::PrimeRow(const Recipe& recipe, const Kernels& kernels, Type type, bool inverse)
    : kernels_(kernels),
      type_(type),
      length_(recipe.length),
      padded_(recipe.padded),
      line_bytes_(round_up((padded_ + 1) * size_of(type), 64)),
      inverse_(inverse),
      convolution_(convolution_of(recipe), kernels, type, false) {
  if (recipe.is_rader()) {
    for (const Index j : rader_order(length_)) order_.push_back(static_cast<std::int32_t>(j));
    spectrum_ = Constants(rader_spectrum(length_), type);
    return;
  }
  way_back_ = std::make_unique<ComplexRow>(convolution_of(recipe), kernels, type, true);
  std::vector<Exact> factors = chirp(length_);
  std::vector<Exact> spectrum = chirp_spectrum(length_, padded_);
  for (std::vector<Exact>* table : {&factors, &spectrum}) {
    for (Exact& value : *table) value = inverse ? std::conj(value) : value;
  }
  chirp_ = Constants(factors, type);
  spectrum_ = Constants(spectrum, type);
}

template <class T>
void PrimeRow::run_rader(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const {
  using Number = std::complex<T>;
  const auto* const source = reinterpret_cast<const Number*>(from);
  auto* const target = reinterpret_cast<Number*>(to);
  auto* const line = reinterpret_cast<Number*>(memory);
  const Number first = source[0];
  for (Index q = 0; q < padded_; ++q) line[q] = source[order_[q]];
  convolution_.run(memory, memory, memory + line_bytes_, 1, false, ahead);
  target[0] = (first + line[0]) * static_cast<T>(scale);
  kernels_.multiply_line(memory, memory, spectrum_.data(), 1, padded_);
  line[0] += first;
  convolution_.run(memory, memory, memory + line_bytes_, scale, false, ahead);
  for (Index q = 0; q < padded_; ++q) target[inverse_ ? length_ - order_[q] : order_[q]] = line[q];
}

void PrimeRow::run(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const {
  if (!order_.empty()) {
    return type_ == c64 ? run_rader<float>(from, to, memory, scale, ahead)
                        : run_rader<double>(from, to, memory, scale, ahead);
  }
  kernels_.multiply_line(memory, from, chirp_.data(), 1, length_);
  std::memset(memory + length_ * size_of(type_), 0, (padded_ - length_) * size_of(type_));
  convolution_.run(memory, memory, memory + line_bytes_, 1, false, ahead);
  kernels_.multiply_line(memory, memory, spectrum_.data(), 1, padded_);
  way_back_->run(memory, memory, memory + line_bytes_, 1, false, ahead);
  kernels_.multiply_line(to, memory, chirp_.data(), scale, length_);
}

}  // namespace brickfield::cpu
