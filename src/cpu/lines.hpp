#pragma once

#include <vector>

#include "cpu/program.hpp"
#include "plan/pass.hpp"

namespace brickfield::cpu {

/// The work along a tile's rows: one row goes into each lane of a block that is one slot wide.
class Lines {
 public:
  /// With `stores`, the last stage writes across the lanes, and `Sweep::target` lists a row for each point.
  Lines(const Pass& pass, const Kernels& kernels, bool stores);

  /// The `Turn::places` for the source's rows and for the target's. Rows shorter than a vector are padded.
  const std::vector<Offset>& source_places() const { return source_places_; }
  const std::vector<Offset>& target_places() const { return target_places_; }

  /// The same for rows of slots that hold `width` elements, before the transform or after it.
  std::vector<Offset> slot_places(Index width, bool transformed) const {
    return slot_places(transformed ? after_ : before_, width);
  }

  /// Whether each lane takes two rows. The second then has these places, before the transform or after it.
  bool takes_pairs() const { return kind_ == Kind::paired_real; }
  std::vector<Offset> second_places(bool transformed) const;

  /// Comes before turning rows in.
  void clear(char* block) const;

  /// Transforms the block of `sweep`, of which `width` points are in use.
  void run(const Sweep& sweep, Index width) const;

  const Program& program() const { return program_; }
  Index block_bytes() const { return program_.block_bytes() + 2 * kernels_.split.slot_bytes; }
  Index table_bytes() const;

 private:
  enum class Kind { complex, packed_real, widened_real, paired_real };

  std::vector<Offset> slot_places(const std::vector<Offset>& slots, Index width) const;
  std::vector<Offset> row_places(const std::vector<Offset>& slots, Index count, bool with_imaginary) const;

  const Kernels& kernels_;
  Kind kind_ = Kind::complex;
  bool inverse_;
  bool is_idle_;
  Program program_;
  /// The slots of the points before and after. A packed or paired real line has one more on its complex side.
  std::vector<Offset> before_;
  std::vector<Offset> after_;
  /// A slot that takes what padding holds.
  Offset waste_;
  std::vector<Offset> source_places_;
  std::vector<Offset> target_places_;
  Constants mirror_factors_;
};

}  // namespace brickfield::cpu
