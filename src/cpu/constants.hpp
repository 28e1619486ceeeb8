#pragma once

#include <vector>

#include "plan/tables.hpp"

namespace brickfield::cpu {

/// Complex numbers in the precision of a pass, each a real part followed by an imaginary part.
class Constants {
 public:
  Constants() = default;
  Constants(const std::vector<Exact>& values, Type type);

  /// Null if there are none.
  const char* data() const { return reinterpret_cast<const char*>(lines_.data()); }
  Index bytes() const { return size_; }

 private:
  struct alignas(64) Line {
    char bytes[64];
  };

  Index size_ = 0;
  std::vector<Line> lines_;
};

template <class T>
Index bytes_in(const std::vector<T>& table) {
  return std::ssize(table) * static_cast<Index>(sizeof(T));
}

}  // namespace brickfield::cpu
