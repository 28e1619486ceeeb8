#include "io/mrc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "brickfield/error.hpp"

namespace brickfield::io {
namespace {

// Byte offsets in the main header.
constexpr Index columns_at = 0;
constexpr Index rows_at = 4;
constexpr Index sections_at = 8;
constexpr Index mode_at = 12;
constexpr Index axis_map_at = 64;
constexpr Index extended_bytes_at = 92;
constexpr Index tag_at = 208;
constexpr Index header_bytes = 1024;

/// The main header as it reads in one byte order.
class Reading {
 public:
  Reading(std::string_view bytes, std::endian byte_order) : bytes_(bytes), byte_order_(byte_order) {}

  Index word(Index offset) const {
    double value = 0;
    Element{.scalar = Scalar::i32, .byte_order = byte_order_}.decode(
        std::as_bytes(std::span{bytes_}).subspan(offset).data(), 1, f64, &value);
    return static_cast<Index>(value);
  }

  std::optional<Element> element() const {
    // clang-format off
    switch (word(mode_at)) {
      case 0: return Element{Scalar::i8, false, byte_order_};
      case 1: return Element{Scalar::i16, false, byte_order_};
      case 2: return Element{Scalar::f32, false, byte_order_};
      case 3: return Element{Scalar::i16, true, byte_order_};
      case 4: return Element{Scalar::f32, true, byte_order_};
      case 6: return Element{Scalar::u16, false, byte_order_};
      case 12: return Element{Scalar::f16, false, byte_order_};
      default: return std::nullopt;
    }
    // clang-format on
  }

  /// Nothing if the words make no sense in this byte order.
  std::optional<Header> header() const {
    const Indices shape{word(sections_at), word(rows_at), word(columns_at)};
    const std::optional<Element> stored = element();
    if (!stored || std::ranges::min(shape) < 1 || word(extended_bytes_at) < 0) return std::nullopt;
    return Header{.shape = shape, .element = *stored, .data_offset = header_bytes + word(extended_bytes_at)};
  }

  bool has_axis_map() const {
    const Indices map{word(axis_map_at), word(axis_map_at + 4), word(axis_map_at + 8)};
    return std::ranges::is_permutation(map, Indices{1, 2, 3});
  }

 private:
  std::string_view bytes_;
  std::endian byte_order_;
};

/// Orders headers by how well they explain a file's size: those that fit it first, and then the nearest.
std::pair<bool, Index> misfit(const Header& header, Index file_bytes) {
  const Index end = header.end().value_or(INT64_MAX);
  return {end > file_bytes, std::abs(end - file_bytes)};
}

/// Says what is wrong with a header that has the tag but makes sense in neither byte order.
[[noreturn]] void refuse(const Reading& little, const Reading& big, const std::string& name) {
  const Reading& likely = std::abs(big.word(mode_at)) < std::abs(little.word(mode_at)) ? big : little;
  if (!likely.element()) {
    throw Error(
        fmt::format("{}: has MRC mode {}; modes 0, 1, 2, 3, 4, 6 and 12 are supported.", name, likely.word(mode_at)));
  }
  throw Error(fmt::format("{}: has a damaged MRC header: {} sections, {} rows, {} columns, {} extended bytes.", name,
                          likely.word(sections_at), likely.word(rows_at), likely.word(columns_at),
                          likely.word(extended_bytes_at)));
}

}  // namespace

std::optional<Header> read_mrc_header(const File& file) {
  const std::string bytes = file.read_at_most(0, header_bytes);
  const bool tagged = bytes.size() > tag_at && bytes.compare(tag_at, 3, "MAP") == 0;
  if (bytes.size() < header_bytes) {
    if (tagged) throw Error(fmt::format("{}: is cut off inside its MRC header.", file.name()));
    return std::nullopt;
  }

  // Writers often leave the machine stamp wrong or zero, so the byte order is the one in which the header fits best.
  const Index size = file.size();
  const std::array readings{Reading{bytes, std::endian::little}, Reading{bytes, std::endian::big}};
  std::optional<Header> best;
  for (const Reading& reading : readings) {
    const std::optional<Header> header = reading.header();
    if (!header) continue;
    const bool recognised = tagged || reading.has_axis_map() || header->end() == size;
    if (recognised && (!best || misfit(*header, size) < misfit(*best, size))) best = header;
  }
  if (tagged && !best) refuse(readings[0], readings[1], file.name());
  return best;
}

}  // namespace brickfield::io
