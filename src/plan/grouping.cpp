#include "plan/grouping.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "layout/box.hpp"
#include "plan/cost.hpp"

namespace brickfield {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// More digits than this in one tile gain nothing and make GPU kernels slow to compile.
constexpr std::size_t most_digits = 4;

/// Moves the largest radix that the blocks of a cluster can share to the front. Returns whether there is one.
bool lead_with_multiple(std::vector<int>& radices, int cluster) {
  const auto found = std::find_if(radices.rbegin(), radices.rend(), [&](int radix) { return radix % cluster == 0; });
  if (found != radices.rend()) std::rotate(found, found + 1, radices.rend());
  return found != radices.rend();
}

class Search {
 public:
  Search(const std::vector<Line>& lines, Index elements, Type type, const Engine& engine, bool may_split)
      : lines_(lines), elements_(elements), type_(type), engine_(engine), may_split_(may_split) {}

  /// The best passes for the factor `rest` of line `first` and for all later lines.
  const Grouping& best(int first, Index rest) {
    if (const auto known = memo_.find({first, rest}); known != memo_.end()) return known->second;
    Grouping result{{}, first == std::ssize(lines_) ? 0 : never};
    std::vector<Digit> digits;
    Index points = 1;
    // A CPU takes the rows of a tile first or last, so only two digits can be in any order.
    const std::size_t most = engine_.reproducible ? 2 : most_digits;
    const Engine widest = engine_.with({.cluster = engine_.largest_cluster});
    for (int line = first; line < std::ssize(lines_) && digits.size() < most; ++line) {
      const Index woven = lines_[line].woven;
      const Index length = line == first ? rest : lines_[line].length;
      // The fastest line, once split, changes the direction of the rows, so its passes take nothing else.
      const bool may_split =
          may_split_ && !lines_[line].is_real && woven == 0 && (digits.empty() || !lines_[line].is_fastest);
      for (const Index factor : may_split ? divisors(length) : Indices{length}) {
        if (factor == 1 && length > 1) continue;
        if (!fits(widest, type_, points * (woven > 0 ? woven : factor), false)) break;
        digits.push_back({line, {.length = factor}});
        consider(digits, length / factor, result);
        digits.pop_back();
      }
      points *= woven > 0 ? woven : length;
      if (!fits(widest, type_, points, false) || (lines_[line].is_fastest && length < lines_[line].length)) break;
      digits.push_back({line, {.length = length}});
    }
    return memo_[{first, rest}] = std::move(result);
  }

  Index length_of(int line) const { return line < std::ssize(lines_) ? lines_[line].length : 1; }

 private:
  const Recipe& recipe_for(const Digit& digit, const Engine& engine) {
    const bool is_led = engine.method.interleaves && is_row(digit);
    const Index length = digit.recipe.length;
    const auto [entry, is_new] = recipes_.try_emplace({length, engine.method.interleaves, is_led});
    if (is_new)
      entry->second = is_led ? choose_led_recipe(length, type_, engine) : choose_recipe(length, type_, engine);
    return entry->second;
  }

  bool is_row(const Digit& digit) const {
    const Line& line = lines_[digit.line];
    return line.is_real || (line.is_fastest && digit.recipe.length == line.length);
  }

  bool is_woven(const Digit& digit) const { return lines_[digit.line].woven > 0; }

  Index entries_of(int line) const {
    const Line& one = lines_[line];
    if (one.woven > 0) return one.woven;
    return one.is_real ? (one.is_packed ? one.length : one.length / 2) + 1 : one.length;
  }

  /// The elements that lie side by side below a pass's digits. Lines come from the fastest, or else towards it.
  Index run_below(const Group& group, Index left) const {
    const bool from_fastest = lines_[0].is_fastest;
    const int first = group.digits.front().line;
    Index above = 1;
    for (int line = 0; line < std::ssize(lines_); ++line)
      above *= (from_fastest ? line >= first : line < first) ? entries_of(line) : 1;
    Index own = 1;
    for (const Digit& digit : group.digits) own *= is_woven(digit) ? entries_of(digit.line) : digit.recipe.length;
    Index covered = 1;
    for (const Digit& digit : group.digits) covered *= entries_of(digit.line);
    const Index done = covered / own / left;
    return from_fastest ? elements_ / above * done : elements_ / above / done / own;
  }

  /// Tries each method on a pass of these digits, which leaves the factor `left` of its last line.
  void consider(const std::vector<Digit>& digits, Index left, Grouping& result) {
    const Line& first = lines_[digits[0].line];
    const bool turns = first.is_fastest && left > 1 && digits[0].recipe.length * left == first.length;
    const bool has_strips = std::any_of(digits.begin(), digits.end(), [&](const Digit& digit) {
      return lines_[digit.line].is_real && !lines_[digit.line].is_fastest;
    });
    if (has_strips && digits.size() > 1) return;
    if (std::ranges::any_of(digits, [&](const Digit& digit) { return is_woven(digit); })) {
      if (left == 1) consider_woven(digits, result);
      return;
    }
    offer({digits}, left, turns, result);
    if (turns || has_strips || engine_.reproducible) return;
    if (!engine_.is_gpu) offer({digits, {.interleaves = true}}, left, false, result);
    // A real line has to come before the others, and cannot be shared out.
    const auto across = std::find_if(digits.begin(), digits.end(), [&](const Digit& digit) { return !is_row(digit); });
    for (int blocks = 2; blocks <= engine_.largest_cluster && !first.is_real && across != digits.end(); ++blocks) {
      offer({digits, {.cluster = blocks}, static_cast<int>(across - digits.begin())}, left, false, result);
    }
  }

  /// A GPU gives a real kind a pass of its own. Beside one, a CPU takes a DFT along the rows one row at a time.
  void consider_woven(const std::vector<Digit>& digits, Grouping& result) {
    const bool is_mixed = !std::ranges::all_of(digits, [&](const Digit& digit) { return is_woven(digit); });
    if (engine_.is_gpu ? digits.size() > 1 : is_mixed && engine_.reproducible) return;
    const auto row = std::ranges::find_if(digits, [&](const Digit& digit) { return is_row(digit); });
    if (row == digits.end() || is_woven(*row)) offer({digits}, 1, false, result);
    if (row != digits.end() && !engine_.is_gpu && !engine_.reproducible) {
      offer({digits, {.interleaves = true}}, 1, false, result);
    }
  }

  /// Adds a line of a real kind to a sketch. Its work is that of all its weaves, and of both parts of complex data.
  void add_woven(const Digit& digit, const Method& method, PassSketch& pass) const {
    const Index length = lines_[digit.line].woven;
    PassSketch::Side& side = is_row(digit) ? pass.row : pass.column;
    const double by_scalars = method.interleaves && is_row(digit) ? 5 * static_cast<double>(engine_.lanes(type_)) : 0;
    const double points = static_cast<double>(digit.recipe.length) / static_cast<double>(length);
    side.length *= length;
    (is_row(digit) ? side.work : pass.woven_work) +=
        ((digit.recipe.cost + 25) * points + by_scalars) * (is_complex(type_) ? 2 : 1);
    pass.points *= engine_.is_gpu ? 2 * digit.recipe.footprint() + 2 : length;
  }

  PassSketch sketch(const Group& group, Index left, bool turns) const {
    PassSketch pass{.type = type_, .elements = elements_, .joins = left > 1, .turns = turns};
    // Real kinds do the same work however they are grouped, so a grid of them should take the fewest passes.
    pass.is_far = lines_.size() > 2 && std::ranges::any_of(lines_, [](const Line& line) { return line.woven > 0; });
    for (const Digit& digit : group.digits) {
      pass.has_rows |= is_row(digit);
      if (is_woven(digit)) {
        add_woven(digit, group.method, pass);
        continue;
      }
      const bool is_real = lines_[digit.line].is_real;
      PassSketch::Side& side = is_row(digit) ? pass.row : pass.column;
      const bool is_widened = is_real && !lines_[digit.line].is_packed;
      const bool is_paired = is_widened && group.digits.size() > 1 && !engine_.is_gpu && !group.method.interleaves &&
                             !engine_.reproducible;
      side.length *= is_real ? entries_of(digit.line) : digit.recipe.length;
      side.work += digit.recipe.cost * (is_widened && !is_paired ? 2 : 1);

      pass.is_real |= is_real;
      pass.points *= digit.recipe.footprint() + (is_real ? 1 : 0);
    }
    pass.is_aligned = pass.has_rows || turns || run_below(group, left) * size_of(type_) % 64 == 0;
    const Line& first = lines_[group.digits[0].line];
    pass.beside = first.is_fastest && !pass.has_rows ? first.length / pass.column.length
                                                     : ceil_div(elements_, pass.row.length * pass.column.length);
    return pass;
  }

  void offer(Group group, Index left, bool turns, Grouping& result) {
    const Engine engine = engine_.with(group.method);
    for (Digit& digit : group.digits) digit.recipe = recipe_for(digit, engine);
    const int cluster = group.method.cluster;
    if (cluster > 1 && !lead_with_multiple(group.digits[group.first].recipe.radices, cluster)) return;
    const double time = pass_time(engine, sketch(group, left, turns));
    if (time >= result.time) return;
    const int line = group.digits.back().line;
    const Grouping& rest = left > 1 ? best(line, left) : best(line + 1, length_of(line + 1));
    if (time + rest.time >= result.time) return;
    result = {{group}, time + rest.time};
    result.passes.insert(result.passes.end(), rest.passes.begin(), rest.passes.end());
  }

  const std::vector<Line>& lines_;
  Index elements_;
  Type type_;
  const Engine& engine_;
  bool may_split_;
  std::map<std::pair<int, Index>, Grouping> memo_;
  std::map<std::tuple<Index, bool, bool>, Recipe> recipes_;
};

}  // namespace

Grouping group_lines(const std::vector<Line>& lines, Index elements, Type type, const Engine& engine, bool may_split) {
  Search search(lines, elements, type, engine, may_split);
  return search.best(0, search.length_of(0));
}

}  // namespace brickfield
