#pragma once

#include <optional>

#include "io/file.hpp"
#include "io/header.hpp"

namespace brickfield::io {

/// Nothing if the file is not an MRC or CCP4 map. Throws if it is, but is damaged or has an unknown mode.
///
/// The shape is [section, row, column], as stored, whichever spatial axes those are.
std::optional<Header> read_mrc_header(const File& file);

}  // namespace brickfield::io
