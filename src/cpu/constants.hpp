#pragma once

#include <vector>

#include "plan/tables.hpp"

namespace brickfield::cpu {

/// Writes `value` in a precision, with its imaginary part `gap` bytes after the real one.
void write_number(char* to, Index gap, Exact value, Type type);

/// Complex numbers in the precision of a pass, each a real part followed by an imaginary part.
class Constants {
 public:
  Constants() = default;
  Constants(const std::vector<Exact>& values, Type type);

  /// Null if there are none.
  const char* data() const { return bytes_.empty() ? nullptr : bytes_.data(); }
  Index bytes() const { return std::ssize(bytes_); }

 private:
  std::vector<char> bytes_;
};

template <class T>
Index bytes_in(const std::vector<T>& table) {
  return std::ssize(table) * static_cast<Index>(sizeof(T));
}

}  // namespace brickfield::cpu
