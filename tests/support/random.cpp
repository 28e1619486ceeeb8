#include "support/random.hpp"

#include <cmath>
#include <cstdlib>
#include <numbers>
#include <numeric>

namespace brickfield::test {
namespace {

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::stoull(value) : otherwise;
}

}  // namespace

std::uint64_t Random::bits() {
  state_ += 0x9e3779b97f4a7c15U;
  std::uint64_t z = state_;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

Index Random::between(Index lowest, Index highest) {
  return lowest + static_cast<Index>(bits() % static_cast<std::uint64_t>(highest - lowest + 1));
}

int Random::below(std::size_t count) { return static_cast<int>(bits() % count); }

std::complex<double> Random::gaussian() {
  const auto uniform = [this] { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; };
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return std::polar(radius, 2 * std::numbers::pi * uniform());
}

std::vector<int> Random::permutation(std::size_t count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  shuffle(order);
  return order;
}

std::vector<Seed> seeds(std::string_view test_name, int cases) {
  Seed hash = 0;
  for (const char letter : test_name) hash = Random(hash + static_cast<unsigned char>(letter)).bits();
  std::vector<Seed> result(setting("BRICKFIELD_TEST_CASES", cases));
  std::iota(result.begin(), result.end(), setting("BRICKFIELD_TEST_SEED", hash % 1'000'000'000));
  return result;
}

std::string how_to_repeat(Seed seed) {
  return "BRICKFIELD_TEST_SEED=" + std::to_string(seed) + " BRICKFIELD_TEST_CASES=1";
}

}  // namespace brickfield::test
