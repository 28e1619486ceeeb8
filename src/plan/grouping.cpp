#include "plan/grouping.hpp"

#include <limits>
#include <map>

#include "layout/box.hpp"
#include "plan/cost.hpp"

namespace brickfield {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// More digits than this in one tile gain nothing and make GPU kernels slow to compile.
constexpr std::size_t most_digits = 4;

class Search {
 public:
  Search(const std::vector<Line>& lines, Index elements, Type type, const Engine& engine, bool may_split)
      : lines_(lines), elements_(elements), type_(type), engine_(engine), may_split_(may_split) {}

  /// The best passes for the factor `rest` of line `first` and for all later lines.
  const Grouping& best(int first, Index rest) {
    if (const auto known = memo_.find({first, rest}); known != memo_.end()) return known->second;
    Grouping result{{}, first == std::ssize(lines_) ? 0 : never};
    std::vector<Digit> digits;
    for (int line = first; line < std::ssize(lines_) && digits.size() < most_digits; ++line) {
      const Index length = line == first ? rest : lines_[line].length;
      // The fastest line, once split, changes the direction of the rows, so its passes take nothing else.
      const bool may_split = may_split_ && !lines_[line].is_real && (digits.empty() || !lines_[line].is_fastest);
      for (const Index factor : may_split ? divisors(length) : Indices{length}) {
        if (factor == 1 && length > 1) continue;
        if (!fits(engine_, type_, factor, false)) break;
        digits.push_back({line, recipe(factor)});
        consider(digits, length / factor, result);
        if (line == 0 && factor < length && length == lines_[0].length) consider_fold(digits, result);
        digits.pop_back();
      }
      if (!fits(engine_, type_, length, false) || (lines_[line].is_fastest && length < lines_[line].length)) break;
      digits.push_back({line, recipe(length)});
    }
    return memo_[{first, rest}] = std::move(result);
  }

  Index length_of(int line) const { return line < std::ssize(lines_) ? lines_[line].length : 1; }

 private:
  const Recipe& recipe(Index length) {
    const auto known = recipes_.find(length);
    return known != recipes_.end() ? known->second : recipes_[length] = choose_recipe(length, type_, engine_);
  }

  double lane_use(Index count) const {
    return static_cast<double>(count) / static_cast<double>(round_up(count, engine_.lanes(type_)));
  }

  /// Tries a pass of these digits, which leaves the factor `left` of its last line.
  void consider(const std::vector<Digit>& digits, Index left, Grouping& result) {
    PassSketch pass{type_, elements_, 1, left > 1 ? 4.0 : 0.0, false, false};
    Index row = 1;
    Index others = 1;
    for (const Digit& digit : digits) {
      const Line& line = lines_[digit.line];
      const bool is_row = line.is_real || (line.is_fastest && digit.recipe.length == line.length);
      (is_row ? row : others) *= digit.recipe.length + (line.is_real ? 1 : 0);
      pass.has_rows |= is_row;
      pass.points *= digit.recipe.footprint() + (line.is_real ? 1 : 0);
      pass.work += digit.recipe.cost;
    }
    pass.is_lines = pass.has_rows && digits.size() == 1;
    if (!fits(engine_, type_, pass.points, pass.is_lines || !pass.has_rows)) return;
    const Line& first = lines_[digits[0].line];
    if (pass.has_rows && !pass.is_lines) {
      pass.lane_use = 2 / (1 / lane_use(row) + 1 / lane_use(others));
    } else if (first.is_fastest && !pass.has_rows) {  // Its own other digits fill the lanes.
      pass.lane_use = lane_use(first.length / others) * (left > 1 ? lane_use(others) : 1);
    } else {
      pass.lane_use = lane_use(ceil_div(elements_, row * others));
    }
    offer(digits, pass_time(engine_, pass), left, result);
  }

  /// Tries both halves of the fastest line in one CPU pass, each in the lanes of the other. Only the first pass can: it
  /// alone is sure to find the line as the source has it.
  void consider_fold(std::vector<Digit> digits, Grouping& result) {
    const Line& line = lines_[digits[0].line];
    const Index high = digits[0].recipe.length;
    const Index low = line.length / high;
    if (engine_.is_gpu || !line.is_fastest || std::min(high, low) < engine_.lanes(type_)) return;
    if (!fits(engine_, type_, line.length, false)) return;
    digits.push_back({digits[0].line, recipe(low)});
    const PassSketch pass{type_,
                          elements_,
                          digits[0].recipe.footprint() * low,
                          digits[0].recipe.cost + digits[1].recipe.cost + 4,
                          true,
                          false,
                          2 / (1 / lane_use(high) + 1 / lane_use(low))};
    offer(digits, pass_time(engine_, pass) * knob("FOLD", 1), 1, result);
  }

  void offer(const std::vector<Digit>& digits, double time, Index left, Grouping& result) {
    if (time >= result.time) return;
    const int line = digits.back().line;
    const Grouping& rest = left > 1 ? best(line, left) : best(line + 1, length_of(line + 1));
    if (time + rest.time >= result.time) return;
    result = {{digits}, time + rest.time};
    result.passes.insert(result.passes.end(), rest.passes.begin(), rest.passes.end());
  }

  const std::vector<Line>& lines_;
  Index elements_;
  Type type_;
  const Engine& engine_;
  bool may_split_;
  std::map<std::pair<int, Index>, Grouping> memo_;
  std::map<Index, Recipe> recipes_;
};

}  // namespace

Grouping group_lines(const std::vector<Line>& lines, Index elements, Type type, const Engine& engine, bool may_split) {
  if (const char* forced = std::getenv("BFK_GROUPS")) {  // TEMPORARY: "256,64/4,256"
    Grouping g{{{}}, 1};
    int line = 0;
    Index rest = lines[0].length;
    for (char* at = const_cast<char*>(forced);; ++at) {
      Index f = std::strtol(at, &at, 10);
      if (f == 0) f = rest;
      g.passes.back().push_back({line, choose_recipe(f, type, engine)});
      if ((rest /= f) == 1 && ++line < std::ssize(lines)) rest = lines[line].length;
      if (*at == '/') g.passes.emplace_back();
      if (*at == 0) break;
    }
    if (!lines.back().is_real) return g;
  }
  Search search(lines, elements, type, engine, may_split);
  return search.best(0, search.length_of(0));
}

}  // namespace brickfield
