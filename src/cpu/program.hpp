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
    const SlotKernels& kernels;
    Type type;
    bool inverse;
    /// Whether the first stage reads interleaved rows, and whether the last writes them.
    bool loads;
    bool stores;
    /// Bytes from a row of the block to the next.
    Index pitch;
  };

  /// A recipe without factors leaves its axis as it is.
  Program(const std::vector<Recipe>& recipes, const Setup& setup);
  Program(Program&&) noexcept;
  ~Program();

  void run(const Sweep& sweep) const {
    if (is_nested_) return run_part(sweep, 0, 0);
    for (const Step& step : steps_) step.kernel(step.stage, sweep, 0, step.count);
  }

  /// For recipes without factors: loads or stores only the first rows.
  void run_rows(const Sweep& sweep, Index rows) const {
    for (const Step& step : steps_) step.kernel(step.stage, sweep, 0, rows);
  }

  Index rows() const { return std::ssize(before); }
  Index block_bytes() const { return height_ * pitch_; }
  Index spare_bytes() const;
  Index table_bytes() const;
  /// How often it goes over the block.
  Index sweeps() const { return std::ssize(steps_); }

  /// For each row's number, its place in bytes.
  std::vector<Offset> before;
  std::vector<Offset> after;
  /// The numbers of the rows in the order in which `Sweep::source` and `Sweep::target` have to list them.
  std::vector<std::int32_t> load_order;
  std::vector<std::int32_t> store_order;

 private:
  struct Digit;
  struct Step {
    SlotKernels::Butterflies kernel = nullptr;
    Stage stage{};
    /// The butterflies in one part of the block, and the parts that each is cut into for the steps that follow.
    Index count = 0;
    Index parts = 1;
    std::vector<Butterfly> butterflies{};
    Constants twiddles{};
    Constants roots{};
    std::unique_ptr<Chirp> chirp{};
  };

  std::vector<Digit> digits_of(const std::vector<Recipe>& recipes);
  void add_step(const Digit* digit, bool loads, bool stores, const Setup& setup);
  void nest_steps();
  void run_part(const Sweep& sweep, std::size_t step, Index part) const;

  Index pitch_;
  Index height_ = 1;
  bool is_nested_ = false;
  std::vector<Step> steps_;
};

}  // namespace brickfield::cpu
