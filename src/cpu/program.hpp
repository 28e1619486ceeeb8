#pragma once

#include <memory>
#include <vector>

#include "cpu/constants.hpp"
#include "cpu/kernels.hpp"

namespace brickfield::cpu {

class Chirp;

/// The transforms across the rows of a block, along one axis or several, as stages of butterflies.
///
/// A row's *number* counts in C order over the axes. Its *place* in the block differs before and after the transform,
/// and leaves gaps that keep the points of a butterfly out of one cache set. An inverse transform is the forward one
/// with its results numbered backwards.
class Program {
 public:
  struct Setup {
    const Kernels& kernels;
    Type type;
    bool inverse;
    /// Whether the first stage reads interleaved rows, and whether the last writes them.
    bool loads;
    bool stores;
    /// Bytes from a row of the block to the next.
    Index pitch;
  };

  /// What varies from run to run. Of `sweep`, only the block, its width, and how to store matter.
  struct Call {
    Sweep sweep;
    Rows source;
    Rows target;
    /// `spare_bytes()` of memory.
    char* spare;
  };

  /// A recipe without factors leaves its axis as it is.
  Program(const std::vector<Recipe>& recipes, const Setup& setup);
  Program(Program&&) noexcept;
  ~Program();

  /// Fewer `rows` than all are only for recipes without factors.
  void run(Call& call, Index rows) const { run(call, 0, 0, rows); }

  Index rows() const { return std::ssize(before); }
  Index block_bytes() const { return height_ * pitch_; }
  Index spare_bytes() const;
  Index table_bytes() const;
  /// How often it goes over the block.
  Index sweeps() const { return std::ssize(stages_); }

  /// For each row's number, its place in bytes.
  std::vector<Offset> before;
  std::vector<Offset> after;
  /// The numbers of the rows in the order in which `Call::source` and `Call::target` have to list them.
  std::vector<std::int32_t> load_order;
  std::vector<std::int32_t> store_order;

 private:
  struct Digit;
  struct Stage {
    Kernels::Stage kernel = nullptr;
    int radix = 1;
    Index stride = 0;
    std::vector<Butterfly> butterflies{};
    Constants twiddles{};
    Constants roots{};
    /// Takes the place of `kernel`.
    std::unique_ptr<Chirp> chirp{};
  };

  std::vector<Digit> digits_of(const std::vector<Recipe>& recipes);
  void add_stage(const Digit* digit, bool loads, bool stores, const Setup& setup);
  void run(Call& call, std::size_t stage, Index first_row, Index rows) const;

  Index pitch_;
  Index factor_bytes_;
  Index height_ = 1;
  bool loads_;
  std::vector<Stage> stages_;
};

}  // namespace brickfield::cpu
