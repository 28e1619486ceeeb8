#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/buffer.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"
#include "support/tiling.hpp"

namespace brickfield::test {

/// What a run reads, or what it writes.
struct Side {
  Tiling tiling{};
  Type type = c128;

  /// The buffers of each brick: two if its elements are complex and planar.
  std::size_t planes() const { return tiling.planar && is_complex(type) ? 2 : 1; }

  /// What each of those buffers holds.
  Type stored_type() const { return planes() == 2 ? real_of(type) : type; }
};

struct TrialOptions {
  int rank = 0;
  /// Whether the k-th source and target pointers are the same, if they are on one device.
  bool in_place = false;
  /// Draws each buffer's misalignment. Default: all start on a 64-byte boundary.
  std::optional<Seed> misalignment{};
};

/// One rank's memory for one run of a plan, and the verdict on it afterwards.
///
///     Trial trial(input, output, sample.source, {.rank = rank});
///     plan.forward(trial.sources(), trial.targets());
///     EXPECT_LE(trial.compare(sample.expected).relative(), bound);
///     EXPECT_EQ(trial.damage(), "");
///
/// Everything but the source's elements starts as canaries. So do replicas that an earlier brick holds.
class Trial {
 public:
  Trial(Side source, Side target, const Values& values, const TrialOptions& options = {});

  std::vector<Buffer>& buffers() { return buffers_; }

  /// One pointer for each of this rank's bricks; on a planar side two, to its real and its imaginary parts.
  std::vector<void*> sources();
  std::vector<void*> targets();

  /// Calls `visit(flat, value)` for each of this rank's target elements, where `flat` counts through the whole array.
  void for_each_result(const std::function<void(Index, const Complex&)>& visit) const;

  /// This rank's target elements against `scale` times the whole array `expected`.
  Discrepancy compare(const Values& expected, long double scale = 1) const;

  /// Empty if no byte changed but the target's elements and, in place, the source's. Otherwise says which did.
  std::string damage() const;

  /// Whether the targets of two trials of one description hold the same bits.
  bool same_result(const Trial& other) const;

 private:
  const std::vector<Brick>& own(const Side& side) const { return side.tiling.bricks[options_.rank]; }
  std::size_t pointer_count(const Side& side) const { return own(side).size() * side.planes(); }
  const Brick& brick_at(const Side& side, std::size_t pointer) const { return own(side)[pointer / side.planes()]; }
  void allocate();
  void fill(const Values& values);

  Side source_;
  Side target_;
  TrialOptions options_;
  std::vector<Buffer> buffers_;              // The k-th source pointer is to the k-th.
  std::vector<std::size_t> target_buffers_;  // Which of them each target pointer is to.
  std::vector<Buffer> before_;
};

}  // namespace brickfield::test
