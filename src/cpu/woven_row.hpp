#pragma once

#include "cpu/along.hpp"
#include "plan/scheme.hpp"

namespace brickfield::cpu {

/// A real kind along one contiguous row, real or complex, with neighbouring points in the lanes.
class WovenRow {
 public:
  WovenRow(const Transform& transform, Type type, bool inverse, const Kernels& kernels);

  /// As `Along::run`.
  void run(const char* from, char* to, char* memory, double scale, bool streams, Lookahead* ahead) const;

  Index memory_bytes() const { return 2 * line_bytes_ + core_.memory_bytes(); }
  Index table_bytes() const { return core_.table_bytes() + in_factors_.bytes() + out_factors_.bytes(); }
  Index work() const { return core_.work() * element_bytes_ / number_bytes_; }

 private:
  const Kernels& kernels_;
  Scheme scheme_;
  Index number_bytes_;
  Index element_bytes_;
  Index line_bytes_;
  Along core_;
  Constants in_factors_;
  Constants out_factors_;
};

}  // namespace brickfield::cpu
