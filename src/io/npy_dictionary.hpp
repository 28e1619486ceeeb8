#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "brickfield/type.hpp"

namespace brickfield::io {

/// The Python literal in a .npy header: `{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }`.
struct NpyDictionary {
  /// Whether `descr` describes records. The other members are then not to be used.
  bool structured = false;
  std::string descr{};
  bool fortran_order = false;
  Indices shape{};
};

/// Nothing unless the text has these three keys, in any order, and no others.
std::optional<NpyDictionary> parse_npy_dictionary(std::string_view text);

}  // namespace brickfield::io
