#pragma once

#include <memory>
#include <vector>

#include "cpu/program.hpp"

namespace brickfield::cpu {

/// The complex transform of one contiguous row, with neighbouring points in the lanes of interleaved slots.
///
/// The recipe's leading radix goes over the row as it lies. Each of its outputs then has a lane of its own in a block,
/// where the other stages run across the rows.
class ComplexRow {
 public:
  ComplexRow(const Recipe& recipe, const Kernels& kernels, Type type, bool inverse);

  /// `memory` has `memory_bytes()`. The rows may be the same memory.
  void run(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const {
    if (radix_ > 1) lead_kernel_(lead_, from, memory, ahead);
    rest_.run({memory,
               radix_,
               {const_cast<char*>(from), points_.data()},
               {to, results_.data()},
               nullptr,
               scale,
               streams && can_stream_,
               ahead,
               memory + spare_at_});
  }

  Index memory_bytes() const { return spare_at_ + round_up(rest_.spare_bytes(), 64); }
  Index table_bytes() const;
  /// The vectors that its stages go over.
  Index work() const { return rest_.rows() * slots_ * (rest_.sweeps() + 1); }

 private:
  Index radix_;
  Index slots_;
  bool can_stream_;
  Program rest_;
  decltype(SlotKernels::Radix::lead) lead_kernel_;
  Lead lead_{};
  Index spare_at_;
  std::vector<Offset> places_;
  /// The rows that `rest_` stores, and without a leading radix those that it loads.
  std::vector<Index> results_;
  std::vector<Index> points_;
  Constants twiddles_;
};

}  // namespace brickfield::cpu
