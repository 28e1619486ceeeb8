#pragma once

#include <memory>
#include <string>

#include "brickfield/array.hpp"
#include "io/reader.hpp"

namespace brickfield::cli {

// Moves distributed arrays to and from files, each rank its own bricks. All of these are collective.

std::unique_ptr<io::Reader> open_input(const std::string& path, const Team& team);

/// Throws now if `save` would not be allowed to write `path` later. Leaves nothing behind.
void check_output(const std::string& path, const Team& team);

/// A field with one brick on each rank, laid out to move quickly to or from a file in `order`.
Field field_for_file(const Indices& shape, io::Order order, Device device, const Team& team);

/// The file's array, cropped or padded with zeros to the field's shape.
Array load(const io::Reader& reader, const Field& field, Type type);

/// Writes a .npy file. On any failure `path` stays as it was.
void save(const Array& array, const std::string& path);

/// Likewise, for a shape that has no elements.
void save_empty(const Indices& shape, Type type, const std::string& path, const Team& team);

}  // namespace brickfield::cli
