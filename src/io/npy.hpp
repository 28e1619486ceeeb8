#pragma once

#include <optional>
#include <string>

#include "io/file.hpp"
#include "io/header.hpp"

namespace brickfield::io {

/// Nothing if the file is not in NumPy's format. Throws if it is, but is damaged or does not hold plain numbers.
std::optional<Header> read_npy_header(const File& file);

/// All that comes before the data in a .npy file of this array, in C order and this machine's byte order.
std::string npy_preamble(const Indices& shape, Type type);

}  // namespace brickfield::io
