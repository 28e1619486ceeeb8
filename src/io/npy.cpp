#include "io/npy.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "brickfield/error.hpp"
#include "io/npy_dictionary.hpp"

namespace brickfield::io {
namespace {

// A file is the magic string, two version bytes, the dictionary's length in little-endian, and the dictionary.
constexpr std::string_view magic = "\x93NUMPY";
constexpr Index length_offset = 8;

struct TypeCode {
  std::string_view code;
  Scalar scalar;
  bool complex = false;
};

constexpr auto type_codes = std::to_array<TypeCode>({
    {"b1", Scalar::boolean},
    {"i1", Scalar::i8},
    {"i2", Scalar::i16},
    {"i4", Scalar::i32},
    {"i8", Scalar::i64},
    {"u1", Scalar::u8},
    {"u2", Scalar::u16},
    {"u4", Scalar::u32},
    {"u8", Scalar::u64},
    {"f2", Scalar::f16},
    {"f4", Scalar::f32},
    {"f8", Scalar::f64},
    {"c8", Scalar::f32, true},
    {"c16", Scalar::f64, true},
});

Element element_of(const std::string& descr, const std::string& name) {
  std::string_view code = descr;
  std::endian byte_order = std::endian::native;
  if (code.starts_with('<')) byte_order = std::endian::little;
  if (code.starts_with('>')) byte_order = std::endian::big;
  if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);

  for (const TypeCode& known : type_codes) {
    if (known.code == code) return {known.scalar, known.complex, byte_order};
  }
  if (code.starts_with('O')) {
    throw Error(fmt::format("{}: is an object array. Save it with a numeric dtype, such as float64.", name));
  }
  if (code == "f12" || code == "f16" || code == "c24" || code == "c32") {
    throw Error(fmt::format("{}: long double ('{}') is not supported. Save it as float64 or complex128.", name, descr));
  }
  throw Error(fmt::format("{}: dtype '{:.20}' is not a boolean, integer, real or complex type.", name, descr));
}

/// `count` bytes of the header, which must be there.
std::string read_header_bytes(const File& file, Index offset, Index count) {
  if (offset + count > file.size()) throw Error(fmt::format("{}: is cut off inside its .npy header.", file.name()));
  return file.read_at_most(offset, count);
}

Index little_endian(std::string_view bytes) {
  Index value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value += Index{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return value;
}

}  // namespace

std::optional<Header> read_npy_header(const File& file) {
  if (file.read_at_most(0, magic.size()) != magic) return std::nullopt;
  const Index version = little_endian(read_header_bytes(file, magic.size(), 1));
  if (version < 1 || version > 3) {
    throw Error(fmt::format("{}: has .npy format version {}; versions 1 to 3 are supported.", file.name(), version));
  }
  const Index length_bytes = version == 1 ? 2 : 4;
  const Index length = little_endian(read_header_bytes(file, length_offset, length_bytes));
  const Index start = length_offset + length_bytes;

  const std::optional<NpyDictionary> dictionary = parse_npy_dictionary(read_header_bytes(file, start, length));
  if (!dictionary) throw Error(fmt::format("{}: has a damaged .npy header.", file.name()));
  if (dictionary->structured) {
    throw Error(fmt::format("{}: is a structured array. Save one of its fields as an array of its own.", file.name()));
  }
  return Header{.shape = dictionary->shape,
                .element = element_of(dictionary->descr, file.name()),
                .order = dictionary->fortran_order ? Order::fortran : Order::c,
                .data_offset = start + length};
}

std::string npy_preamble(const Indices& shape, Type type) {
  std::string dictionary = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}",
                                       std::endian::native == std::endian::little ? '<' : '>',
                                       is_complex(type) ? 'c' : 'f', size_of(type), to_tuple(shape));
  // Blanks and a newline align the data. Version 1's two length bytes are ample for `max_axes` extents.
  constexpr std::size_t alignment = 64;
  dictionary.append(alignment - 1 - ((length_offset + 2 + dictionary.size()) % alignment), ' ');
  dictionary += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(dictionary.size() % 256),
                                       static_cast<char>(dictionary.size() / 256)};
  return std::string{magic} + version_and_length + dictionary;
}

}  // namespace brickfield::io
