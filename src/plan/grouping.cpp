#include "plan/grouping.hpp"

#include <algorithm>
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
      : lines_(lines), elements_(elements), type_(type), engine_(engine), interleaved_(engine), may_split_(may_split) {
    interleaved_.interleaves = true;
  }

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

  const Recipe& led_recipe(Index length) {
    const auto known = led_recipes_.find(length);
    if (known != led_recipes_.end()) return known->second;
    return led_recipes_[length] = choose_led_recipe(length, interleaved_.lanes(type_), type_, interleaved_);
  }

  bool is_row(const Digit& digit) const {
    const Line& line = lines_[digit.line];
    return line.is_real || (line.is_fastest && digit.recipe.length == line.length);
  }

  /// Tries a pass of these digits, which leaves the factor `left` of its last line.
  void consider(const std::vector<Digit>& digits, Index left, Grouping& result) {
    const Line& first = lines_[digits[0].line];
    const bool turns =
        first.is_fastest && !is_row(digits[0]) && left > 1 && digits[0].recipe.length * left == first.length;
    const bool has_strips = std::any_of(digits.begin(), digits.end(), [&](const Digit& digit) {
      return lines_[digit.line].is_real && !lines_[digit.line].is_fastest;
    });
    if (has_strips && digits.size() > 1) return;
    const double mode = engine_.is_gpu || turns || has_strips ? 0 : knob("PACK", -1);
    if (mode != 1) offer({digits, false}, left, turns, result);
    if (mode == 0) return;
    Group group{digits, true};
    for (Digit& digit : group.digits) {
      digit.recipe =
          is_row(digit) ? led_recipe(digit.recipe.length) : choose_recipe(digit.recipe.length, type_, interleaved_);
    }
    offer(group, left, false, result);
  }

  PassSketch sketch(const Group& group, Index left, bool turns) const {
    PassSketch pass{type_, elements_, 1, left > 1 ? (engine_.is_gpu ? 4.0 : 8.0) : 0.0, false, false};
    Index row = 1;
    Index others = 1;
    double row_work = 0;
    double column_work = 0;
    for (const Digit& digit : group.digits) {
      const int real = lines_[digit.line].is_real ? 1 : 0;
      (is_row(digit) ? row : others) *= digit.recipe.length + real;
      (is_row(digit) ? row_work : column_work) += digit.recipe.cost + 15 * real;
      pass.has_rows |= is_row(digit);
      pass.points *= digit.recipe.footprint() + real;
    }
    pass.is_lines = pass.has_rows && group.digits.size() == 1 && !group.interleaves;
    if (engine_.is_gpu) {
      pass.work += row_work + column_work;
      return pass;
    }
    // What fills the lanes beside the tile's own axes: the rest of a split fastest line, or anything else.
    const Line& first = lines_[group.digits[0].line];
    const Index beside = first.is_fastest && !pass.has_rows ? first.length / others : ceil_div(elements_, row * others);
    const Index lanes = (group.interleaves ? interleaved_ : engine_).lanes(type_);
    pass.work += column_work / lane_use(pass.has_rows ? row : beside, lanes);
    if (group.interleaves) {
      pass.work = (pass.work + row_work) * knob("SHUF", 1.1) +
                  (pass.has_rows ? knob("CALL", 150.0) * static_cast<double>(lanes) / static_cast<double>(row) : 0);
    } else if (pass.has_rows || turns) {
      pass.work += (row_work + knob("TURN", 24)) / lane_use(pass.is_lines ? beside : others, lanes);
    }
    return pass;
  }

  void offer(const Group& group, Index left, bool turns, Grouping& result) {
    const PassSketch pass = sketch(group, left, turns);
    if (!fits(engine_, type_, pass.points, pass.is_lines || !pass.has_rows)) return;
    const double time = pass_time(engine_, pass);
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
  Engine interleaved_;
  bool may_split_;
  std::map<std::pair<int, Index>, Grouping> memo_;
  std::map<Index, Recipe> recipes_;
  std::map<Index, Recipe> led_recipes_;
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
      g.passes.back().interleaves = knob("PACK", 0) == 1;
      g.passes.back().digits.push_back({line, line == 0 && knob("PACK", 0) == 1
                                                  ? choose_led_recipe(f, engine.lanes(type) / 2, type, engine)
                                                  : choose_recipe(f, type, engine)});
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
