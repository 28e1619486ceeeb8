#pragma once

#include <memory>

#include "cpu/prime_row.hpp"
#include "plan/pass.hpp"

namespace brickfield::cpu {

/// The transform of one contiguous row of a pass, real or complex, with neighbouring points in the lanes.
class Along {
 public:
  /// For a DFT in the precision of `type`.
  Along(const Transform& transform, Type type, bool inverse, const Kernels& kernels);

  /// `memory` has `memory_bytes()`. The rows may be the same memory.
  void run(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const {
    if (short_line_ != nullptr) return short_line_(to, from, scale, factors_.data());
    if (kind_ != Kind::complex) return run_real(from, to, memory, scale, ahead);
    run_complex(from, to, memory, scale, streams, ahead);
  }

  Index memory_bytes() const {
    return line_at_ + (kind_ == Kind::complex ? 0 : round_up(length_ * element_bytes_, 128) + 128);
  }
  Index table_bytes() const { return (row_ ? row_->table_bytes() : prime_->table_bytes()) + factors_.bytes(); }
  /// The vectors that its stages go over.
  Index work() const { return row_ ? row_->work() : prime_->work(); }

 private:
  enum class Kind { complex, packed_real, widened_real };

  void run_complex(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const {
    return row_ ? row_->run(from, to, memory, scale, streams, ahead) : prime_->run(from, to, memory, scale, ahead);
  }
  void run_real(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const;

  const Kernels& kernels_;
  /// Does all the work if it is set.
  Kernels::ShortLine short_line_ = nullptr;
  Kind kind_ = Kind::complex;
  bool inverse_;
  Index element_bytes_;
  Index length_;
  Index line_at_;
  /// One of the two is set.
  std::unique_ptr<ComplexRow> row_;
  std::unique_ptr<PrimeRow> prime_;
  /// For a real row: the factors of the mirror step, or the weights of a half spectrum.
  Constants factors_;
};

}  // namespace brickfield::cpu
