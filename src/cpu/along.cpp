#include "cpu/along.hpp"

#include <cstring>

namespace brickfield::cpu {
namespace {

const Recipe& recipe_of(const Pass& pass) { return pass.transform_along(pass.last())->recipe; }

Recipe after_lead(Recipe recipe) {
  recipe.length /= recipe.lead;
  if (recipe.lead > 1) recipe.radices.erase(recipe.radices.begin());
  return recipe;
}

}  // namespace

Along::Along(const Pass& pass, const Kernels& kernels)
    : kernels_(kernels),
      inverse_(pass.inverse),
      element_bytes_(size_of(complex_of(pass.source.type))),
      length_(recipe_of(pass).length),
      radix_(recipe_of(pass).lead),
      pitch_(round_up(radix_ * element_bytes_, kernels.vector_bytes)),
      rest_({after_lead(recipe_of(pass))},
            {kernels.interleaved, pass.source.type, inverse_, radix_ == 1, true, pitch_}),
      lead_kernel_(kernels.interleaved.radices[radix_].lead),
      spare_at_(round_up(rest_.block_bytes() + pitch_, 64)),
      line_at_(spare_at_ + round_up(rest_.spare_bytes(), 64)),
      line_bytes_(round_up(length_ * element_bytes_, 128) + 128),
      places_(rest_.before) {
  can_stream_ = radix_ * element_bytes_ % 64 == 0;
  const Index lanes = kernels.interleaved.lanes;
  const Index butterflies = rest_.rows();
  // Spare lanes go to a row after the block.
  places_.resize(round_up(butterflies, lanes), static_cast<Offset>(rest_.block_bytes()));
  for (const std::int32_t row : rest_.store_order) results_.push_back(row * radix_ * element_bytes_);

  for (const std::int32_t row : rest_.load_order) points_.push_back(row * element_bytes_);

  const Roots roots(length_);
  std::vector<Exact> twiddles;
  for (Index first = 0; first < butterflies; first += lanes) {
    for (Index i = lanes; i < radix_ * lanes; ++i) {
      const Exact root = roots(i / lanes * std::min(first + i % lanes, butterflies - 1));
      twiddles.push_back(inverse_ ? std::conj(root) : root);
    }
  }
  twiddles_ = Constants(twiddles, pass.source.type);
  lead_ = {{}, butterflies, twiddles_.data(), places_.data()};
  // An inverse butterfly is the forward one with its inputs numbered backwards.
  for (Index j = 0; j < radix_; ++j)
    lead_.points[j] = (inverse_ ? (radix_ - j) % radix_ : j) * butterflies * element_bytes_;

  if (pass.source.type == pass.target.type) return;
  kind_ = (inverse_ ? pass.target : pass.source).extents.back() == length_ ? Kind::widened_real : Kind::packed_real;
  if (kind_ == Kind::packed_real) {
    factors_ = Constants(mirror_factors(2 * length_, length_ / 2 + 1 + lanes, inverse_), pass.source.type);
  } else if (inverse_) {
    factors_ = Constants(hermitian_weights(length_), pass.source.type);
  }
}

void Along::run_real(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const {
  char* const line = memory + line_at_;
  const Index half = length_ / 2 + 1;
  if (kind_ == Kind::packed_real && inverse_) {
    kernels_.mirror_line(line, from, length_, factors_.data(), true, 0, half);
    run_complex(line, to, memory, scale, false, ahead);
  } else if (kind_ == Kind::packed_real) {
    run_complex(from, line, memory, scale, false, ahead);
    kernels_.mirror_line(to, line, length_, factors_.data(), false, 0, half);
  } else if (inverse_) {
    // The result is the real part of the half spectrum's transform, with its inner entries doubled.
    kernels_.multiply_line(line, from, factors_.data(), 1, half);
    std::memset(line + half * element_bytes_, 0, (length_ - half) * element_bytes_);
    for (const Index k : {Index{0}, length_ == 2 ? Index{1} : 0}) {
      std::memcpy(line + k * element_bytes_, from + k * element_bytes_, element_bytes_ / 2);
      std::memset(line + k * element_bytes_ + element_bytes_ / 2, 0, element_bytes_ / 2);
    }
    run_complex(line, line, memory, scale, false, ahead);
    kernels_.narrow(to, line, length_);
  } else {
    kernels_.widen(line, from, length_);
    run_complex(line, line, memory, scale, false, ahead);
    std::memcpy(to, line, half * element_bytes_);
  }
}

Index Along::work() const { return rest_.rows() * pitch_ / kernels_.vector_bytes * (rest_.sweeps() + 1); }

Index Along::table_bytes() const {
  return rest_.table_bytes() + bytes_in(places_) + bytes_in(results_) + bytes_in(points_) + twiddles_.bytes() +
         factors_.bytes();
}

}  // namespace brickfield::cpu
