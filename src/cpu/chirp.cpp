#include "cpu/chirp.hpp"

#include <cstring>

namespace brickfield::cpu {

Chirp::Chirp(const Recipe& recipe, Index stride, const Kernels& kernels, Type type)
    : kernels_(kernels),
      convolution_({{.length = recipe.padded, .radices = recipe.padded_radices}},
                   {kernels, type, false, false, false, kernels.slot_bytes()}),
      chirp_(chirp(recipe.chirp), type),
      spectrum_(chirp_spectrum(recipe.chirp, recipe.padded), type) {
  for (Index j = 0; j < recipe.chirp; ++j) {
    points_.push_back(static_cast<Offset>(j * stride));
    results_.push_back(convolution_.after[(recipe.padded - j) % recipe.padded]);
  }
}

void Chirp::run(const Sweep& sweep, char* spare) const {
  const Index length = std::ssize(points_);
  const Index padded = convolution_.rows();
  const Offset* const inputs = convolution_.before.data();
  char* const second = spare + convolution_.block_bytes();
  Program::Call call{};
  call.sweep.slots = 1;
  call.sweep.ahead = sweep.ahead;
  for (const Butterfly* at = sweep.first; at != sweep.last; ++at) {
    for (Index column = 0; column < sweep.slots; ++column) {
      char* const slot = sweep.block + at->row * sweep.pitch + column * kernels_.slot_bytes();
      kernels_.move_scaled(spare, inputs, slot, points_.data(), chirp_.data(), length);
      std::memset(spare + inputs[length], 0, convolution_.block_bytes() - inputs[length]);
      call.sweep.block = spare;
      convolution_.run(call, padded);
      kernels_.move_scaled(second, inputs, spare, convolution_.after.data(), spectrum_.data(), padded);
      call.sweep.block = second;
      convolution_.run(call, padded);
      kernels_.move_scaled(slot, points_.data(), second, results_.data(), chirp_.data(), length);
    }
  }
}

Index Chirp::table_bytes() const {
  return convolution_.table_bytes() + bytes_in(points_) + bytes_in(results_) + chirp_.bytes() + spectrum_.bytes();
}

}  // namespace brickfield::cpu
