#include "plan/recipe.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "plan/harness/scenario.hpp"

namespace brickfield::test {
namespace {

Index product_of(const std::vector<int>& radices) {
  return std::accumulate(radices.begin(), radices.end(), Index{1}, std::multiplies<>());
}

bool is_prime(int n) {
  for (int p = 2; p < n; ++p) {
    if (n % p == 0) return false;
  }
  return n > 1;
}

bool has_butterfly(const Engine& engine, int radix) {
  return radix > 1 && (engine.is_gpu || radix <= cpu_unrolled_radix || (radix <= cpu_looped_radix && is_prime(radix)));
}

void for_each_recipe(const std::function<void(Index length, Type, const Engine&, const Recipe&)>& check) {
  Indices lengths(400);
  std::iota(lengths.begin(), lengths.end(), 1);
  lengths.insert(lengths.end(), {1024, 4096, 5040, 8191, 2 * 127 * 131, 65'536});
  for (const Engine& engine : {typical_cpu, Engine{.vector_bytes = 64, .registers = 32}, gpu_with(64 * kib)}) {
    for (const Type type : {c64, c128}) {
      for (const Index length : lengths) {
        const Recipe recipe = choose_recipe(length, type, engine);
        SCOPED_TRACE(std::to_string(length) + " as " + to_string(recipe));
        check(length, type, engine, recipe);
        if (testing::Test::HasFailure()) return;
      }
    }
  }
}

TEST(Recipe, FactorsMultiplyToTheLengthAndHaveButterflies) {
  for_each_recipe([](Index length, Type, const Engine& engine, const Recipe& recipe) {
    EXPECT_EQ(recipe.length, length);
    EXPECT_EQ(product_of(recipe.radices) * recipe.chirp, length);
    EXPECT_EQ(product_of(recipe.padded_radices), recipe.padded);
    for (const int radix : recipe.radices) EXPECT_TRUE(has_butterfly(engine, radix));
    for (const int radix : recipe.padded_radices) EXPECT_TRUE(has_butterfly(engine, radix));
  });
}

TEST(Recipe, BluesteinIsOnlyForLargePrimesAndHasRoomForItsConvolution) {
  for_each_recipe([](Index, Type, const Engine&, const Recipe& recipe) {
    EXPECT_EQ(std::gcd(recipe.chirp, Index{2} * 3 * 5 * 7 * 11 * 13), 1);
    EXPECT_TRUE(recipe.padded == recipe.chirp - 1 || recipe.padded >= 2 * recipe.chirp - 2);
    EXPECT_LE(recipe.padded, 4 * recipe.chirp);
  });
}

TEST(Recipe, EachOutputHasAPositionOfItsOwn) {
  for_each_recipe([](Index length, Type, const Engine&, const Recipe& recipe) {
    std::vector<int> outputs(length);
    for (Index k = 0; k < length; ++k) ++outputs.at(recipe.position(k));
    EXPECT_EQ(std::ranges::count(outputs, 1), length);
  });
}

TEST(Recipe, PositionsReverseTheDigits) {
  const Recipe recipe{.length = 2 * 3 * 127, .radices = {2, 3}, .chirp = 127};
  EXPECT_EQ(recipe.position(1 + 2 * (2 + 3 * 100)), (1 * 3 + 2) * 127 + 100);
}

TEST(Recipe, DoesNotDependOnThreadsOrCaches) {
  for_each_recipe([](Index length, Type type, Engine engine, const Recipe& recipe) {
    engine.units += 5;
    engine.tile_bytes /= 2;
    engine.shared_cache_bytes /= 8;
    EXPECT_EQ(to_string(choose_recipe(length, type, engine)), to_string(recipe));
  });
}

TEST(Recipe, ThePaddingOfALongPrimeNeedsNoPaddingItself) {
  for (const Index length : {Index{127}, Index{65'537}, Index{1'000'003}, (Index{1} << 31) - 1}) {
    const Index padded = choose_padding(length, c128, typical_cpu);
    EXPECT_GE(padded, 2 * length - 2);
    EXPECT_EQ(choose_recipe(padded, c128, typical_cpu).chirp, 1);
  }
}

TEST(Divisors, AreThoseOfTrialDivision) {
  for (Index n = 1; n <= 1000; ++n) {
    Indices expected;
    for (Index d = 1; d <= n; ++d) {
      if (n % d == 0) expected.push_back(d);
    }
    ASSERT_EQ(divisors(n), expected);
  }
}

}  // namespace
}  // namespace brickfield::test
