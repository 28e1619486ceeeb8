#include "cpu/chirp.hpp"

#include <cstring>

namespace brickfield::cpu {

Chirp::Chirp(const Recipe& recipe, Index stride, const SlotKernels& kernels, Type type)
    : kernels_(kernels),
      is_rader_(recipe.is_rader()),
      convolution_({{.length = recipe.padded, .radices = recipe.padded_radices}},
                   {kernels, type, false, false, false, kernels.slot_bytes}),
      spectrum_(is_rader_ ? rader_spectrum(recipe.chirp) : chirp_spectrum(recipe.chirp, recipe.padded), type) {
  if (is_rader_) {
    for (const Index j : rader_order(recipe.chirp)) points_.push_back(static_cast<Offset>(j * stride));
    results_ = convolution_.after;
    return;
  }
  chirp_ = Constants(chirp(recipe.chirp), type);
  for (Index j = 0; j < recipe.chirp; ++j) {
    points_.push_back(static_cast<Offset>(j * stride));
    results_.push_back(convolution_.after[(recipe.padded - j) % recipe.padded]);
  }
}

void Chirp::run(const Stage& stage, const Sweep& sweep, Index first, Index count) {
  const Chirp& self = *static_cast<const Chirp*>(stage.roots);
  for (Index at = first; at < first + count; ++at) {
    char* slot = sweep.block + stage.butterflies[at].place;
    for (Index i = 0; i < sweep.width; i += self.kernels_.lanes, slot += self.kernels_.slot_bytes)
      self.run_slot(slot, sweep);
  }
}

void Chirp::run_slot(char* slot, const Sweep& outer) const {
  const Index length = std::ssize(points_);
  const Offset* const inputs = convolution_.before.data();
  char* const first = outer.spare;
  char* const second = first + convolution_.block_bytes();
  kernels_.move_scaled(first, inputs, slot, points_.data(), chirp_.data(), length);
  if (!is_rader_) std::memset(first + inputs[length], 0, convolution_.block_bytes() - inputs[length]);
  convolution_.run({.block = first, .width = kernels_.lanes, .ahead = outer.ahead});
  kernels_.move_scaled(second, inputs, first, convolution_.after.data(), spectrum_.data(), convolution_.rows());
  if (is_rader_) {  // Point 0 is part of every result, and result 0 is the sum of all points.
    kernels_.add(second, slot);
    kernels_.add(slot, first);
  }
  convolution_.run({.block = second, .width = kernels_.lanes, .ahead = outer.ahead});
  kernels_.move_scaled(slot, points_.data(), second, results_.data(), chirp_.data(), length);
}

Index Chirp::table_bytes() const {
  return convolution_.table_bytes() + bytes_in(points_) + bytes_in(results_) + chirp_.bytes() + spectrum_.bytes();
}

}  // namespace brickfield::cpu
