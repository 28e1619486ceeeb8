#pragma once

#include <vector>

#include "cpu/program.hpp"
#include "plan/pass.hpp"

namespace brickfield::cpu {

/// The transform of one contiguous row, with neighbouring points in the lanes of interleaved slots.
///
/// The recipe's leading radix goes over the row as it lies. Each of its outputs then has a lane of its own in a block,
/// where the other stages run across the rows.
class Along {
 public:
  /// For the transform along the last axis of `pass`.
  Along(const Pass& pass, const Kernels& kernels);

  /// `memory` has `memory_bytes()`. The rows may be the same memory.
  void run(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const {
    if (kind_ != Kind::complex) return run_real(from, to, memory, scale, ahead);
    run_complex(from, to, memory, scale, streams && can_stream_, ahead);
  }

  Index memory_bytes() const { return line_at_ + (kind_ == Kind::complex ? 0 : line_bytes_); }
  Index table_bytes() const;
  /// The vectors that its stages go over.
  Index work() const;

 private:
  enum class Kind { complex, packed_real, widened_real };

  void run_complex(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const {
    if (radix_ > 1) lead_kernel_(lead_, from, memory, ahead);
    rest_.run({memory,
               radix_,
               {const_cast<char*>(from), points_.data()},
               {to, results_.data()},
               nullptr,
               scale,
               streams,
               ahead,
               memory + spare_at_});
  }
  void run_real(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const;

  const Kernels& kernels_;
  Kind kind_ = Kind::complex;
  bool inverse_;
  bool can_stream_;
  Index element_bytes_;
  Index length_;
  Index radix_;
  Index pitch_;
  Program rest_;
  decltype(SlotKernels::Radix::lead) lead_kernel_;
  Lead lead_{};
  Index spare_at_;
  Index line_at_;
  Index line_bytes_;
  std::vector<Offset> places_;
  /// The rows that `rest_` stores, and without a leading radix those that it loads.
  std::vector<Index> results_;
  std::vector<Index> points_;
  Constants twiddles_;
  /// For a real row: the factors of the mirror step, or the weights of a half spectrum.
  Constants factors_;
};

}  // namespace brickfield::cpu
