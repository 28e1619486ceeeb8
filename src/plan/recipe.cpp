#include "plan/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace brickfield {
namespace {

Indices prime_factors(Index n) {
  Indices factors;
  for (Index p = 2; p * p <= n; p += p == 2 ? 1 : 2) {
    for (; n % p == 0; n /= p) factors.push_back(p);
  }
  if (n > 1) factors.push_back(n);
  return factors;
}

/// The instructions for one point of a butterfly.
double arithmetic(int radix) {
  const Indices factors = prime_factors(radix);
  double cost = 0;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const auto p = static_cast<double>(factors[i]);
    cost += p == 2 ? 2 : (p - 1) * (p + 4) / p;
    if (i > 0 && factors[i] == factors[i - 1])
      cost += p == 2 ? (i > 1 ? 1 : 0) : 2;  // Rotations between equal factors.
  }
  return cost;
}

/// Chooses radices by the time that an engine takes for each.
class Factoriser {
 public:
  struct Choice {
    double cost = 0;
    std::vector<int> radices;
  };

  Factoriser(Type type, const Engine& engine) : engine_(engine), single_(real_of(type) == f32) {}

  int largest_prime() const { return engine_.is_gpu ? 31 : cpu_looped_radix; }

  /// For a length without factors above `largest_prime`.
  const Choice& best(Index n) {
    if (const auto known = memo_.find(n); known != memo_.end()) return known->second;
    Choice choice{n == 1 ? 0 : std::numeric_limits<double>::infinity(), {}};
    for (int radix = 2; radix <= std::min<Index>(n, largest_prime()) || radix <= std::min<Index>(n, 32); ++radix) {
      if (n % radix != 0 || (!has_butterfly(radix) && prime_factors(radix).size() > 1)) continue;
      const Choice& rest = best(n / radix);
      const double cost = stage_cost(radix) + rest.cost;
      if (cost < choice.cost - 1e-9) {
        choice = {cost, rest.radices};
        choice.radices.push_back(radix);
      }
    }
    // The last stage has no twiddles, so it has registers to spare for the largest radix.
    std::sort(choice.radices.begin(), choice.radices.end());
    return memo_[n] = choice;
  }

  double stage_cost(int radix) const {
    const int in_registers = engine_.is_gpu ? 16 : engine_.complex_registers() - (engine_.interleaves ? 6 : 0);
    const double spills = std::min(0.25 * std::max(0, radix - in_registers), 6.0);
    const double twiddles = 4.0 * (radix - 1) / radix;
    const double exchange = knob("XCH", 10);
    // Of two choices with equal work, the one with more even radices keeps more threads or lines busy.
    return exchange + arithmetic(radix) + twiddles + spills + 0.06 * radix;
  }

 private:
  bool has_butterfly(int radix) const {
    return engine_.is_gpu ? radix <= knob("MAXR", single_ ? 32 : 25) : is_unrolled(radix, engine_.complex_registers());
  }

  const Engine& engine_;
  bool single_;
  std::map<Index, Choice> memo_;
};

Index choose_padding(Index length, Factoriser& factoriser) {
  const Index least = 2 * length - 2;  // The chirp is even, so its two ends may share an entry.
  Index best = 0;
  double best_cost = std::numeric_limits<double>::infinity();
  for (const Index odd : {1, 3, 5, 7, 9, 15, 21, 25, 27, 35, 45, 63, 75}) {
    Index padded = odd;
    while (padded < least) padded *= 2;
    const double cost = static_cast<double>(padded) * (factoriser.best(padded).cost + 4);
    if (cost < best_cost) std::tie(best, best_cost) = std::pair{padded, cost};
  }
  return best;
}

}  // namespace

Index Recipe::position(Index k) const {
  Index at = 0;
  for (const int radix : radices) {
    at = at * radix + k % radix;
    k /= radix;
  }
  return at * chirp + k;
}

Recipe choose_recipe(Index length, Type type, const Engine& engine) {
  Factoriser factoriser(type, engine);
  Recipe recipe{.length = length};
  for (const Index p : prime_factors(length)) {
    if (p > factoriser.largest_prime()) recipe.chirp *= p;
  }
  const Factoriser::Choice& direct = factoriser.best(length / recipe.chirp);
  recipe.radices = direct.radices;
  recipe.cost = direct.cost;
  if (recipe.chirp > 1) {
    recipe.padded = choose_padding(recipe.chirp, factoriser);
    const Factoriser::Choice& inner = factoriser.best(recipe.padded);
    recipe.padded_radices = inner.radices;
    recipe.cost += 16 + (2 * inner.cost + 4) * static_cast<double>(recipe.padded) / static_cast<double>(recipe.chirp);
  }
  return recipe;
}

double lane_use(Index count, Index lanes) {
  return static_cast<double>(count) / static_cast<double>((count + lanes - 1) / lanes * lanes);
}

Recipe choose_led_recipe(Index length, Index lanes, Type type, const Engine& engine) {
  const Factoriser factoriser(type, engine);
  Recipe best{.cost = std::numeric_limits<double>::infinity()};
  for (int lead = 1; lead <= cpu_unrolled_radix; ++lead) {
    if (length % lead != 0 || !is_unrolled(lead, engine.complex_registers())) continue;
    Recipe recipe = choose_recipe(length / lead, type, engine);
    const double transposing = 2 * std::log2(static_cast<double>(lanes)) / lane_use(lead, lanes);
    const double storing = lead == length ? 10 : 0;
    recipe.cost = (recipe.cost + storing) / lane_use(lead, lanes) +
                  (lead > 1 ? (factoriser.stage_cost(lead) + transposing) / lane_use(length / lead, lanes) : 0);
    // Each stage is a call, which counts in a very short line.
    recipe.cost += knob("STAGE", 40.0) *
                   static_cast<double>(lanes * (std::ssize(recipe.radices) + (lead > 1 ? 1 : 0))) /
                   static_cast<double>(length);
    if (recipe.cost >= best.cost) continue;
    best = std::move(recipe);
    best.length = length;
    best.lead = lead;
    if (lead > 1) best.radices.insert(best.radices.begin(), lead);
  }
  return best;
}

Index choose_padding(Index length, Type type, const Engine& engine) {
  Factoriser factoriser(type, engine);
  return choose_padding(length, factoriser);
}

Indices divisors(Index n) {
  Indices all{1};
  for (const Index p : prime_factors(n)) {
    for (const Index known : Indices(all)) all.push_back(known * p);
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
  }
  return all;
}

std::string to_string(const Recipe& recipe) {
  Indices factors(recipe.radices.begin(), recipe.radices.end());
  if (recipe.chirp == 1) return fmt::format("{}", fmt::join(factors, "x"));
  factors.push_back(recipe.chirp);
  return fmt::format("{} padded to {}", fmt::join(factors, "x"), recipe.padded);
}

}  // namespace brickfield
