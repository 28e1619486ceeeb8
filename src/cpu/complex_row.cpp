#include "cpu/complex_row.hpp"

namespace brickfield::cpu {
namespace {

Recipe after_lead(Recipe recipe) {
  recipe.length /= recipe.lead;
  if (recipe.lead > 1) recipe.radices.erase(recipe.radices.begin());
  return recipe;
}

}  // namespace

ComplexRow::ComplexRow(const Recipe& recipe, const Kernels& kernels, Type type, bool inverse)
    : radix_(recipe.lead),
      slots_(ceil_div(radix_, kernels.interleaved.lanes)),
      can_stream_(radix_ * size_of(type) % 64 == 0),
      rest_({after_lead(recipe)},
            {kernels.interleaved, type, inverse, radix_ == 1, true, slots_ * kernels.vector_bytes}),
      lead_kernel_(kernels.interleaved.radices[radix_].lead),
      spare_at_(round_up(rest_.block_bytes() + slots_ * kernels.vector_bytes, 64)),
      places_(rest_.before) {
  const Index lanes = kernels.interleaved.lanes;
  const Index butterflies = rest_.rows();
  // Spare lanes go to a row after the block.
  places_.resize(round_up(butterflies, lanes), static_cast<Offset>(rest_.block_bytes()));
  for (const std::int32_t row : rest_.store_order) results_.push_back(row * radix_ * size_of(type));
  for (const std::int32_t row : rest_.load_order) points_.push_back(row * size_of(type));

  const Roots roots(recipe.length);
  std::vector<Exact> twiddles;
  for (Index first = 0; first < butterflies; first += lanes) {
    for (Index i = lanes; i < radix_ * lanes; ++i) {
      const Exact root = roots(i / lanes * std::min(first + i % lanes, butterflies - 1));
      twiddles.push_back(inverse ? std::conj(root) : root);
    }
  }
  twiddles_ = Constants(twiddles, type);
  lead_ = {{}, butterflies, twiddles_.data(), places_.data()};
  // An inverse butterfly is the forward one with its inputs numbered backwards.
  for (Index j = 0; j < radix_; ++j)
    lead_.points[j] = (inverse ? (radix_ - j) % radix_ : j) * butterflies * size_of(type);
}

Index ComplexRow::table_bytes() const {
  return rest_.table_bytes() + bytes_in(places_) + bytes_in(results_) + bytes_in(points_) + twiddles_.bytes();
}

}  // namespace brickfield::cpu
