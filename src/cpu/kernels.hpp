#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "plan/recipe.hpp"

/// The inner loops of CPU passes, behind plain functions.
///
/// A *slot* holds one complex number for each lane. A *split* slot is a vector of real parts and a vector of imaginary
/// parts, which needs no shuffle in a butterfly. An *interleaved* slot is one vector, as the numbers lie in memory. A
/// *block* is rows of slots in a thread's own memory, in which butterflies work in place.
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
  /// The bytes to ask for with each vector that is worked on.
  Index rate = 0;
  Index at = 0;
  Index credit = 0;

  [[gnu::always_inline]] void step(Index vectors) {
    if (row == end) return;
    credit += vectors * rate;
    while (credit >= 64) {
      const Index stop = at + credit < row_bytes ? at + (credit & ~Index{63}) : row_bytes;
      const char* const start = base + *row;
      for (Index i = at; i < stop; i += 64) __builtin_prefetch(start + i, 0, 2);
      credit -= stop - at;
      at = stop < row_bytes ? stop : 0;
      if (at == 0 && ++row == end) return;
    }
  }
};

/// Does nothing for a null `ahead`.
[[gnu::always_inline]] inline void step(Lookahead* ahead, Index vectors) {
  if (ahead != nullptr) ahead->step(vectors);
}

struct Butterfly {
  Offset place;          ///< Of its first point.
  std::int32_t twiddle;  ///< Of its first twiddle in the stage's table.
};

/// What is fixed in one stage of butterflies.
struct Stage {
  int radix;
  /// Bytes from a point of a butterfly to the next.
  Index stride;
  const Butterfly* butterflies;
  const void* twiddles;
  /// For a looped prime, the cosines and sines of its turns. For a `Chirp`, itself.
  const void* roots;
};

/// What the stages of one transform work on. Each butterfly runs on all slots of its rows.
struct Sweep {
  char* block = nullptr;
  /// The elements in a row.
  Index width = 0;
  /// For the stages that load and store: `radix` rows for each butterfly.
  Rows source{};
  Rows target{};
  /// For the stage that stores: a complex factor for each row, or else null and a real one for all.
  const void* factors = nullptr;
  double scale = 1;
  /// Whether to store past the caches. The rows must then be whole cache lines.
  bool streams = false;
  /// May be null.
  Lookahead* ahead = nullptr;
  /// For the stages that need memory of their own.
  char* spare = nullptr;
};

/// The first stage of a line that is transformed with neighbouring points in the lanes. Its outputs are transposed, so
/// that the results of each butterfly make a row of the block.
struct Lead {
  /// Where each point of the first butterfly lies in the line, in bytes.
  std::array<Index, cpu_unrolled_radix> points;
  Index butterflies;
  /// For each slot of butterflies, a slot of twiddles for each output but the first.
  const char* twiddles;
  /// The row of each butterfly, for a whole number of slots.
  const Offset* places;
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

/// Moves real or complex elements between rows of memory and a block that is one split slot wide, with neighbours in
/// the lanes.
struct Strip {
  Rows rows;
  Index count;
  char* block;
  /// For each row, its vector in the block if it is real, and otherwise two entries of which the first is its slot.
  const Offset* places;
  bool is_complex;
  double scale;
  Lookahead* ahead;
};

/// Makes each row of a block of split slots from two rows of real numbers, or the reverse: the steps of a `Weave`.
struct Weaving {
  Rows rows;
  Index row_bytes;
  Index entries;
  /// For each entry, the rows of its two parts; -1 for none.
  const std::int32_t* numbers;
  char* block;
  const Offset* places;
  /// For each entry, what 1 and i become, as complex numbers: its factor and its signs.
  const void* matrices;
  /// The factors of `mix_mirrored`, or null.
  const void* mirror;
  /// These two are only for the way out.
  double scale;
  bool streams;
  Lookahead* ahead;
};

/// Which of a split slot's neighbouring elements is in a lane. The order is the one that takes the cheapest shuffles.
constexpr Index split_element(Index lane, Index lanes, Index vector_bytes) {
  const Index pair = 8 * lanes / vector_bytes;
  return lane / pair % 2 * (lanes / 2) + lane / (2 * pair) * pair + lane % pair;
}

/// The kernels of one instruction set, precision and kind of slot.
struct SlotKernels {
  /// Runs `count` butterflies from number `first`.
  using Butterflies = void (*)(const Stage&, const Sweep&, Index first, Index count);
  struct Radix {
    /// From rows to the block, and within the block; each without and with twiddles.
    std::array<Butterflies, 2> load;
    std::array<Butterflies, 2> inner;
    /// To rows: from the block, and from other rows.
    std::array<Butterflies, 2> store;
    /// Only for interleaved slots.
    void (*lead)(const Lead&, const char* line, char* block, Lookahead* ahead);
  };

  Index lanes;
  Index slot_bytes;
  std::array<Radix, cpu_unrolled_radix + 1> radices;
  /// Within the block, for an odd prime up to `cpu_looped_radix`. The twiddles may be null.
  Butterflies looped;
  /// Sets slot `to_places[i]` to slot `from_places[i]` times the complex number `factors[i]`, if there are any.
  void (*move_scaled)(char* to, const Offset* to_places, const char* from, const Offset* from_places,
                      const void* factors, Index count);

  /// Adds one slot to another.
  void (*add)(char* to, const char* from);

  bool has(Index radix) const { return radix <= cpu_unrolled_radix && radices[radix].store[0] != nullptr; }
};

/// The real kinds are for lines that are read as half as many complex points.
enum class LineKind { forward, backward, real_forward, real_backward };

/// The kernels of one instruction set and precision.
struct Kernels {
  Index vector_bytes;
  int registers;
  SlotKernels split;
  SlotKernels interleaved;

  // On split slots.
  void (*turn_in)(const Turn&);
  void (*turn_out)(const Turn&);
  void (*strip_in)(const Strip&);
  void (*strip_out)(const Strip&);
  /// `mix_mirrored` on the slots `places[k]` and `places[half - k]`.
  void (*mix_mirrored)(char* block, const Offset* places, Index half, const void* factors, double gain);
  /// Sets slot `places[length - k]` to the conjugate of slot `places[k]`, for `0 < k < length / 2`.
  void (*reflect)(char* block, const Offset* places, Index length);
  /// `separate_pair`, or `combine_pair` if `inverse`, on the slots `places[k]` and `places[length - k]`, for odd
  /// `length`.
  void (*mix_pairs)(char* block, const Offset* places, Index length, bool inverse);
  /// Multiplies slot `places[i]` by slot `i` of `factors`, and by the slot `common` unless that is null.
  void (*multiply)(char* block, const Offset* places, Index count, const char* factors, const char* common);

  void (*weave_in)(const Weaving&);
  void (*weave_out)(const Weaving&);

  // On contiguous lines.
  /// For each `LineKind` and each length that has a butterfly. The factors are those of `mirror_line`.
  using ShortLine = void (*)(char* to, const char* from, double scale, const void* factors);
  std::array<std::array<ShortLine, cpu_scalar_radix + 1>, 4> short_lines;
  /// `mirrored_pair` for `first <= k < last` and for their mirror images, where `last <= half / 2 + 1`. The factor of
  /// `k` is entry `k - first`, times the number at `common` unless that is null; a slot of further entries may be read.
  void (*mirror_line)(char* to, const char* from, Index half, const char* factors, const char* common, bool inverse,
                      Index first, Index last);
  /// Between complex elements and their parts. Null imaginary parts are zeros, or are dropped.
  void (*zip)(char* to, const char* reals, const char* imaginaries, Index count);
  void (*unzip)(char* reals, char* imaginaries, const char* from, Index count);
  /// Between real numbers of 16 bits and those of single precision.
  struct Narrow {
    void (*decode)(char* to, const char* from, Index count);
    void (*encode)(char* to, const char* from, Index count);
  };
  Narrow half;
  Narrow brain;
  /// Copies real numbers that are so many bytes apart, times `gain`.
  void (*move_strand)(char* to, Index to_stride, const char* from, Index from_stride, Index count, double gain);
  /// Multiplies complex elements by as many factors and by `scale`.
  void (*multiply_line)(char* to, const char* from, const char* factors, double scale, Index count);
  /// `memcpy` past the caches.
  void (*stream)(char* to, const char* from, Index bytes);
  /// Orders stores past the caches before later ones.
  void (*fence)();

  Index element_in(Index lane) const { return split_element(lane, split.lanes, vector_bytes); }
};

/// The instruction sets that kernels are compiled for, best first.
enum class Simd { avx512, avx2, baseline };

/// The best that the CPU supports, or the one that `BRICKFIELD_SIMD` names.
Simd chosen_simd();

const Kernels& kernels_for(Simd simd, Type type);

/// Each fills its part of a table, for `T` float or double.
template <class T>
void add_stage_kernels(Simd simd, Kernels& kernels);
void add_lane_kernels(Simd simd, Type type, Kernels& kernels);
void add_line_kernels(Simd simd, Type type, Kernels& kernels);
void add_weave_kernels(Simd simd, Type type, Kernels& kernels);
void add_code_kernels(Simd simd, Type type, Kernels& kernels);

}  // namespace brickfield::cpu
