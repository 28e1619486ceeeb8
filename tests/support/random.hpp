#pragma once

#include <complex>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "brickfield/type.hpp"

namespace brickfield::test {

using Seed = std::uint64_t;

/// SplitMix64. Ranks that start from one seed draw the same case without communicating.
class Random {
 public:
  explicit Random(Seed seed) : state_(seed) {}

  std::uint64_t bits();

  /// From `lowest` to `highest`, both included.
  Index between(Index lowest, Index highest);

  /// From 0 to `count - 1`.
  int below(std::size_t count);

  bool one_in(int count) { return below(count) == 0; }

  /// Two independent standard normal numbers.
  std::complex<double> gaussian();

  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  /// The numbers from 0 to `count - 1`, in any order.
  std::vector<int> permutation(std::size_t count);

 private:
  std::uint64_t state_;
};

/// One seed for each case of a test: consecutive numbers, from a hash of its name.
/// `BRICKFIELD_TEST_SEED` replaces the first, and `BRICKFIELD_TEST_CASES` replaces `cases`.
std::vector<Seed> seeds(std::string_view test_name, int cases);

/// The environment settings that run this seed's case alone.
std::string how_to_repeat(Seed seed);

}  // namespace brickfield::test
