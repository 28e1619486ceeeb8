#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "plan/recipe.hpp"

/// The inner loops of CPU passes, behind plain functions.
///
/// A *slot* is a vector of real parts followed by a vector of imaginary parts, one line in each lane. A *block* is
/// rows of slots in a thread's own memory, in which butterflies work in place without any shuffle.
namespace brickfield::cpu {

/// Bytes from the start of a block.
using Offset = std::int32_t;

/// Rows of interleaved elements: row `i` begins at `base + offsets[i]`.
struct Rows {
  char* base = nullptr;
  const Index* offsets = nullptr;
};

/// Asks for rows ahead of their use, a few cache lines at each `step`, so that memory works during the arithmetic.
struct Lookahead {
  const char* base = nullptr;
  const Index* row = nullptr;
  const Index* end = nullptr;
  Index row_bytes = 0;
  /// The sixteenths of a cache line to ask for with each slot that is worked on.
  Index rate = 0;
  Index at = 0;
  Index credit = 0;

  [[gnu::always_inline]] void step(Index slots) {
    if (row == end) return;
    for (credit += slots * rate; credit >= 16; credit -= 16) {
      __builtin_prefetch(base + *row + at, 0, 2);
      at += 64;
      if (at < row_bytes) continue;
      at = 0;
      if (++row == end) return;
    }
  }
};

struct Butterfly {
  std::int32_t row;      ///< Of its first point in the block.
  std::int32_t twiddle;  ///< Of its first twiddle in the stage's table.
};

/// Some butterflies of one stage, each on all slots of its rows.
struct Sweep {
  const Butterfly* first;
  const Butterfly* last;
  int radix;
  const void* twiddles;
  /// For a looped prime: the cosines and sines of its turns.
  const void* roots;
  char* block;
  Index pitch;   ///< Bytes from a row of the block to the next.
  Index stride;  ///< Bytes from a point of a butterfly to the next.
  Index slots;
  /// For a sweep that loads or stores: `radix` rows for each butterfly. A row's last slot begins `last_column` bytes
  /// into it, and may overlap the one before.
  Rows rows;
  Index last_column;
  /// For a sweep that stores: a complex factor for each row, or else null and a real one for all.
  const void* factors;
  double scale;
  /// Whether to store past the caches. The rows must then be aligned to cache lines.
  bool streams;
  Lookahead* ahead;
};

/// Moves numbers between one row for each lane and a block that is one slot wide, by transposing.
struct Turn {
  char* const* rows;
  /// The real numbers in a row: one vector's worth at least.
  Index count;
  char* block;
  /// For each of them, its vector in the block.
  const Offset* places;
  double scale;
  bool streams;
  Lookahead* ahead;
};

/// The kernels of one instruction set and precision.
struct Kernels {
  using Stage = void (*)(const Sweep&);
  struct Radix {
    /// From rows to the block, and within the block; each without and with twiddles.
    std::array<Stage, 2> load;
    std::array<Stage, 2> inner;
    /// From the block to rows.
    Stage store;
  };

  Index lanes;
  Index vector_bytes;
  int registers;
  std::array<Radix, cpu_unrolled_radix + 1> radices;
  /// Within the block, for an odd prime up to `cpu_looped_radix`. The twiddles may be null.
  Stage looped;

  void (*turn_in)(const Turn&);
  void (*turn_out)(const Turn&);
  /// `mix_mirrored` on the slots `places[k]` and `places[half - k]`.
  void (*mix_mirrored)(char* block, const Offset* places, Index half, const void* factors, double gain);
  /// Sets slot `places[length - k]` to the conjugate of slot `places[k]`, for `0 < k < length / 2`.
  void (*reflect)(char* block, const Offset* places, Index length);
  /// Sets slot `to_places[i]` to slot `from_places[i]` times the complex number `factors[i]`.
  void (*move_scaled)(char* to, const Offset* to_places, const char* from, const Offset* from_places,
                      const void* factors, Index count);
  /// Multiplies slot `places[i]` by slot `i` of `factors`, and by the slot `common` unless that is null.
  void (*multiply)(char* block, const Offset* places, Index count, const char* factors, const char* common);
  /// `memcpy` past the caches.
  void (*stream)(char* to, const char* from, Index bytes);
  /// Orders stores past the caches before later ones.
  void (*fence)();

  Index slot_bytes() const { return 2 * vector_bytes; }

  /// Which of a slot's neighbouring elements is in a lane. The order is the one that takes the cheapest shuffles.
  Index element_in(Index lane) const {
    const Index pair = 8 * lanes / vector_bytes;
    return lane / pair % 2 * (lanes / 2) + lane / (2 * pair) * pair + lane % pair;
  }
};

/// The instruction sets that kernels are compiled for, best first.
enum class Simd { avx512, avx2, baseline };

/// The best that the CPU supports, or the one that `BRICKFIELD_SIMD` names.
Simd chosen_simd();

const Kernels& kernels_for(Simd simd, Type type);

/// Each fills its part of a table, for `T` float or double.
template <class T>
void add_stage_kernels(Simd simd, Kernels& kernels);
void add_line_kernels(Simd simd, Type type, Kernels& kernels);

}  // namespace brickfield::cpu
