#include "io/npy_dictionary.hpp"

#include <algorithm>
#include <charconv>

namespace brickfield::io {
namespace {

/// Takes Python tokens from the front of a text. Each call gives nothing if the text does not start with its kind.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  bool take(std::string_view token) {
    skip_blanks();
    if (!text_.starts_with(token)) return false;
    text_.remove_prefix(token.size());
    return true;
  }

  std::optional<std::string_view> string() {
    take("u");  // Python 2 marks Unicode strings.
    for (const std::string_view quote : {"'", "\""}) {
      if (!take(quote)) continue;
      const std::size_t length = text_.find(quote);
      if (length == std::string_view::npos) break;
      const std::string_view value = text_.substr(0, length);
      text_.remove_prefix(length + 1);
      return value;
    }
    return std::nullopt;
  }

  std::optional<bool> boolean() {
    if (take("True")) return true;
    if (take("False")) return false;
    return std::nullopt;
  }

  std::optional<Indices> shape() {
    if (!take("(")) return std::nullopt;
    Indices extents;
    while (!take(")")) {
      const std::optional<Index> next = extent();
      if (!next) return std::nullopt;
      extents.push_back(*next);
      if (!item_ends(')')) return std::nullopt;
    }
    return extents;
  }

  /// Takes a comma, or sees that `bracket` comes next.
  bool item_ends(char bracket) { return take(",") || text_.starts_with(bracket); }

 private:
  void skip_blanks() { text_.remove_prefix(std::min(text_.find_first_not_of(" \t\r\n"), text_.size())); }

  std::optional<Index> extent() {
    skip_blanks();
    Index value = 0;
    const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), value);
    if (error != std::errc{} || value < 0) return std::nullopt;
    text_.remove_prefix(end - text_.data());
    take("L");  // Python 2 marks long integers.
    return value;
  }

  std::string_view text_;
};

}  // namespace

std::optional<NpyDictionary> parse_npy_dictionary(std::string_view text) {
  Scanner scanner{text};
  std::optional<std::string_view> descr;
  std::optional<bool> fortran_order;
  std::optional<Indices> shape;
  if (!scanner.take("{")) return std::nullopt;
  while (!scanner.take("}")) {
    const std::string_view key = scanner.string().value_or("");
    if (!scanner.take(":")) return std::nullopt;
    if (key == "descr") {
      if (scanner.take("[") || scanner.take("(")) return NpyDictionary{.structured = true};
      descr = scanner.string();
    } else if (key == "fortran_order") {
      fortran_order = scanner.boolean();
    } else if (key == "shape") {
      shape = scanner.shape();
    } else {
      return std::nullopt;
    }
    if (!scanner.item_ends('}')) return std::nullopt;
  }
  if (!descr || !fortran_order.has_value() || !shape) return std::nullopt;
  return NpyDictionary{.descr = std::string{*descr}, .fortran_order = *fortran_order, .shape = *shape};
}

}  // namespace brickfield::io
