#include "harness/case_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <numeric>
#include <optional>
#include <stdexcept>

namespace bench {
namespace {

constexpr int most_arrays = 64;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

template <class Integer>
std::vector<Integer> parse_numbers(std::string_view text, char separator, Integer least) {
  std::vector<Integer> numbers;
  for (const std::string_view part : split(text, separator)) {
    const char* end = part.data() + part.size();
    const auto [stop, error] = std::from_chars(part.data(), end, numbers.emplace_back());
    if (error != std::errc{} || stop != end || numbers.back() < least) {
      throw std::invalid_argument(fmt::format("'{}' is not a whole number of at least {}", part, least));
    }
  }
  return numbers;
}

Indices parse_shape(std::string_view text) {
  if (text.find('^') == std::string_view::npos) return parse_numbers<Index>(text, 'x', 1);
  const Indices power = parse_numbers<Index>(text, '^', 1);
  if (power.size() != 2 || power[1] > bf::max_axes) throw std::invalid_argument("a cube is written as 256^3");
  Indices shape(power[1], power[0]);
  return shape;
}

/// The enumerator from `first` to `last` that has this name.
template <class Choice>
std::optional<Choice> named(std::string_view word, Choice first, Choice last) {
  for (int number = static_cast<int>(first); number <= static_cast<int>(last); ++number) {
    if (word == name_of(static_cast<Choice>(number))) return static_cast<Choice>(number);
  }
  return {};
}

std::optional<bf::Kind> kind_named(std::string_view word) { return named(word, bf::Kind::dft, bf::Kind::hartley); }

std::vector<bf::Kind> parse_kinds(std::string_view text) {
  std::vector<bf::Kind> kinds;
  for (const std::string_view word : split(text, ',')) {
    const std::optional<bf::Kind> kind = kind_named(word);
    if (!kind) throw std::invalid_argument(fmt::format("'{}' is not dft or a real kind", word));
    kinds.push_back(*kind);
  }
  return kinds;
}

/// Applies a word that is not a type or a layout.
void apply(std::string_view word, Case& job) {
  const std::string_view value = word.substr(word.find('=') + 1);
  if (word.starts_with("axes=")) {
    job.axes = parse_numbers(value, ',', 0);
  } else if (word.starts_with("kinds=") || kind_named(word)) {
    job.kinds = parse_kinds(value);
  } else if (word.starts_with("arrays=") && value.find(',') == std::string_view::npos) {
    job.arrays = parse_numbers(value, ',', 1)[0];
  } else if (word == "reproducible") {
    job.reproducible = true;
  } else if (word == "planar") {
    job.planar = true;
  } else {
    throw std::invalid_argument(fmt::format("'{}' means nothing to this program; see --help", word));
  }
}

void check(const Case& job, bool distributed) {
  const bool increasing = std::is_sorted(job.axes.begin(), job.axes.end(), std::less_equal{});
  if (!increasing || job.axes.back() >= std::ssize(job.shape)) {
    throw std::invalid_argument(fmt::format("axes must increase and be below {}", job.shape.size()));
  }
  if (job.shape.size() > bf::max_axes) throw std::invalid_argument("there are too many axes");
  if (distributed && (job.shape.size() != 3 || job.axes.size() != 3)) {
    throw std::invalid_argument("a distributed case has three axes, all transformed");
  }
  if (job.kinds.size() != job.axes.size()) {
    throw std::invalid_argument(fmt::format("there are {} kinds for {} axes", job.kinds.size(), job.axes.size()));
  }
  if (job.arrays > most_arrays) throw std::invalid_argument(fmt::format("there are over {} arrays", most_arrays));
}

std::vector<Case> expand(std::string_view text, bool distributed) {
  const std::vector<std::string_view> words = split(text, ':');
  Case job{.shape = parse_shape(words[0]), .kinds = {bf::Kind::dft}};
  job.axes.resize(job.shape.size());
  std::iota(job.axes.begin(), job.axes.end(), 0);
  std::vector<bf::Type> types;
  std::vector layouts{Layout::whole};
  if (distributed) layouts = {Layout::slabs, Layout::transposed, Layout::bricks};

  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (const auto type = named(*word, bf::f32, bf::bc32)) {
      types = {*type};
    } else if (const auto layout = named(*word, layouts.front(), layouts.back())) {
      layouts = {*layout};
    } else {
      apply(*word, job);
    }
  }
  if (job.kinds.size() == 1) job.kinds.resize(job.axes.size(), job.kinds.front());
  check(job, distributed);
  if (types.empty())
    types = job.has_dft() ? std::vector{bf::c128, bf::c64, bf::f64, bf::f32} : std::vector{bf::f64, bf::f32};

  std::vector<Case> cases;
  for (const bf::Type type : types) {
    job.type = type;
    for (const Layout layout : layouts) cases.emplace_back(job).layout = layout;
  }
  return cases;
}

}  // namespace

std::vector<Case> parse_cases(std::string_view text, bool distributed) {
  try {
    return expand(text, distributed);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("case '{}': {}", text, error.what()));
  }
}

}  // namespace bench
