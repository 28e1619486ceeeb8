#include "harness/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace bench {
namespace {

const char* name_of(Layout layout) {
  return std::array{"whole", "slabs", "transposed", "bricks"}[static_cast<int>(layout)];
}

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

/// If `word` names one of the choices, drops the others.
template <class Choice>
bool narrow(std::vector<Choice>& choices, std::string_view word) {
  const auto named = std::find_if(choices.begin(), choices.end(), [&](Choice each) { return word == name_of(each); });
  if (named == choices.end()) return false;
  choices = {*named};
  return true;
}

void check_axes(const Case& job, bool distributed) {
  const bool increasing = std::is_sorted(job.axes.begin(), job.axes.end(), std::less_equal{});
  if (!increasing || job.axes.back() >= std::ssize(job.shape)) {
    throw std::invalid_argument(fmt::format("axes must increase and be below {}", job.shape.size()));
  }
  if (job.shape.size() > bf::max_axes) throw std::invalid_argument("there are too many axes");
  if (distributed && (job.shape.size() != 3 || job.axes.size() != 3)) {
    throw std::invalid_argument("a distributed case has three axes, all transformed");
  }
}

std::vector<Case> expand(std::string_view text, bool distributed) {
  const std::vector<std::string_view> words = split(text, ':');
  Case job{.shape = parse_shape(words[0]), .axes = {}};
  job.axes.resize(job.shape.size());
  std::iota(job.axes.begin(), job.axes.end(), 0);
  std::vector types{bf::c128, bf::c64, bf::f64, bf::f32};
  std::vector layouts{Layout::whole};
  if (distributed) layouts = {Layout::slabs, Layout::transposed, Layout::bricks};

  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (word->starts_with("axes=")) {
      job.axes = parse_numbers(word->substr(word->find('=') + 1), ',', 0);
    } else if (!narrow(types, *word) && !narrow(layouts, *word)) {
      throw std::invalid_argument(fmt::format("'{}' is not a type, a list of axes or a layout of this program", *word));
    }
  }
  check_axes(job, distributed);

  std::vector<Case> cases;
  for (const bf::Type type : types) {
    job.type = type;
    for (const Layout layout : layouts) cases.emplace_back(job).layout = layout;
  }
  return cases;
}

}  // namespace

Both<Grid> Case::grids() const {
  Indices halved = shape;
  if (is_real()) halved[axes.back()] = shape[axes.back()] / 2 + 1;
  return {{shape, type}, {halved, bf::complex_of(type)}};
}

Indices Case::lengths() const {
  Indices extents(axes.size());
  std::transform(axes.begin(), axes.end(), extents.begin(), [&](int axis) { return shape[axis]; });
  return extents;
}

std::string Case::name() const {
  std::string text = fmt::format("{}:{}", fmt::join(shape, "x"), bf::name_of(type));
  if (axes.size() != shape.size()) text += fmt::format(":axes={}", fmt::join(axes, ","));
  if (layout != Layout::whole) text += fmt::format(":{}", name_of(layout));
  return text;
}

Index product(const Indices& extents) {
  return std::accumulate(extents.begin(), extents.end(), Index{1}, std::multiplies{});
}

Indices packed_strides(const Indices& shape) {
  Indices strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), Index{1}, std::multiplies{});
  return strides;
}

std::vector<Case> parse_cases(std::string_view text, bool distributed) {
  try {
    return expand(text, distributed);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("case '{}': {}", text, error.what()));
  }
}

}  // namespace bench
