#include "plan/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "layout/box.hpp"

namespace brickfield {
namespace {

/// Rows that lie a power of two apart share a cache set, and 32 of them do not fit one.
constexpr int widest_across = 25;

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

double bluestein_cost(double transform, Index length, Index padded) {
  return 24 + (2 * transform + 12) * static_cast<double>(padded) / static_cast<double>(length);
}

double rader_cost(double transform) { return 2 * transform + 32; }

/// Chooses radices by the time that an engine takes for each.
class Factoriser {
 public:
  struct Choice {
    double cost = 0;
    std::vector<int> radices;
  };

  /// `widest` limits the radices that are not prime.
  Factoriser(Type type, const Engine& engine, int widest)
      : engine_(engine), widest_(engine.is_gpu && real_of(type) == f32 ? 32 : widest) {}

  int largest_prime() const { return engine_.is_gpu ? 31 : cpu_looped_radix; }

  bool has_rader(Index n) const {
    return prime_factors(n).size() == 1 && prime_factors(n - 1).back() <= largest_prime();
  }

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
    std::vector<int>& radices = choice.radices;
    std::sort(radices.begin(), radices.end());
    // But a looped prime cannot store.
    const auto last = std::find_if(radices.rbegin(), radices.rend(), [&](int radix) { return has_butterfly(radix); });
    if (!engine_.is_gpu && last != radices.rend()) std::rotate(radices.rbegin(), last, last + 1);
    return memo_[n] = choice;
  }

  double stage_cost(int radix) const {
    const int in_registers = engine_.is_gpu ? 16 : engine_.complex_registers() - (engine_.method.interleaves ? 6 : 0);
    const double spills = std::min(0.25 * std::max(0, radix - in_registers), 7.0);
    const double twiddles = 4.0 * (radix - 1) / radix;
    constexpr double exchange = 10;  // To load and store the point.
    // Of two choices with equal work, the one with more even radices keeps more threads or lines busy.
    return exchange + arithmetic(radix) + twiddles + spills + 0.06 * radix;
  }

 private:
  bool has_butterfly(int radix) const {
    return radix <= widest_ && (engine_.is_gpu || is_unrolled(radix, engine_.complex_registers()));
  }

  const Engine& engine_;
  int widest_;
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

Recipe recipe_from(Factoriser& factoriser, Index length, const Engine& engine) {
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
    const double bluestein = bluestein_cost(inner.cost, recipe.chirp, recipe.padded);
    const bool has_rader = !engine.is_gpu && factoriser.has_rader(recipe.chirp);
    const double rader = has_rader ? rader_cost(factoriser.best(recipe.chirp - 1).cost) : bluestein;
    recipe.cost += std::min(rader, bluestein);
    if (rader < bluestein) {
      recipe.padded = recipe.chirp - 1;
      recipe.padded_radices = factoriser.best(recipe.padded).radices;
    }
  }
  return recipe;
}

Recipe lead_with_best(Factoriser& factoriser, Index length, Index lanes, const Engine& engine) {
  Recipe best{.cost = std::numeric_limits<double>::infinity()};
  for (int lead = 1; lead <= cpu_unrolled_radix; ++lead) {
    if (length % lead != 0 || !is_unrolled(lead, engine.complex_registers())) continue;
    Recipe recipe = recipe_from(factoriser, length / lead, engine);
    const bool only_stores =
        recipe.chirp > 1 || recipe.radices.empty() || !is_unrolled(recipe.radices.back(), engine.complex_registers());
    recipe.cost = (recipe.cost + (only_stores ? 16 : 0)) / lane_use(lead, lanes);
    if (lead > 1) {
      const double transposing = 2 * std::log2(static_cast<double>(lanes)) / lane_use(lead, lanes);
      recipe.cost += (factoriser.stage_cost(lead) + transposing) / lane_use(length / lead, lanes);
      recipe.radices.insert(recipe.radices.begin(), lead);
    }
    // Each stage is a call, which counts in a very short line.
    recipe.cost += 40 * static_cast<double>(lanes * std::ssize(recipe.radices)) / static_cast<double>(length);
    recipe.length = length;
    recipe.lead = lead;
    if (recipe.cost < best.cost) best = std::move(recipe);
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
  Factoriser factoriser(type, engine, widest_across);
  return recipe_from(factoriser, length, engine);
}

double lane_use(Index count, Index lanes) {
  return static_cast<double>(count) / static_cast<double>(round_up(count, lanes));
}

Recipe choose_led_recipe(Index length, Type type, const Engine& engine) {
  Factoriser factoriser(type, engine, cpu_unrolled_radix);
  const Index lanes = engine.lanes(type);
  if (length > 1 && length <= cpu_scalar_radix) {
    const int radix = static_cast<int>(length);
    return {.length = length, .radices = {radix}, .cost = factoriser.stage_cost(radix) * static_cast<double>(lanes)};
  }
  Recipe best = lead_with_best(factoriser, length, lanes, engine);
  if (best.chirp < length || length == 1) return best;

  // With no radix to lead the line itself, one leads its convolution.
  for (const Index padded : {choose_padding(length, factoriser), factoriser.has_rader(length) ? length - 1 : 0}) {
    if (padded == 0) continue;
    const Recipe inner = lead_with_best(factoriser, padded, lanes, engine);
    const double gathering = 8.0 * static_cast<double>(lanes);
    const double cost =
        padded < length ? rader_cost(inner.cost) + gathering : bluestein_cost(inner.cost, length, padded);
    if (cost >= best.cost || inner.lead == 1) continue;
    best = {.length = length,
            .chirp = length,
            .padded = padded,
            .padded_radices = inner.radices,
            .padded_lead = inner.lead,
            .cost = cost};
  }
  return best;
}

Index choose_padding(Index length, Type type, const Engine& engine) {
  Factoriser factoriser(type, engine, widest_across);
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
  return fmt::format("{} {} {}", fmt::join(factors, "x"), recipe.is_rader() ? "by Rader in" : "padded to",
                     recipe.padded);
}

}  // namespace brickfield
