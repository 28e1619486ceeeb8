#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "steps/scalar_steps.hpp"
#include "support/reference.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

constexpr int largest_radix = 32;

/// The points of one butterfly, transformed in place, and a record of how it used them.
template <class T>
struct Points {
  Values values;
  std::vector<int> loaded{};
  std::vector<int> stored{};
  bool loads_after_a_store = false;

  scalar::Complex<T> operator()(int j) {
    loaded.push_back(j);
    loads_after_a_store |= !stored.empty();
    return {static_cast<T>(values.at(j).real()), static_cast<T>(values.at(j).imag())};
  }

  void operator()(int k, scalar::Complex<T> value) {
    stored.push_back(k);
    values.at(k) = {value.re, value.im};
  }
};

template <class T>
void check(int radix, Type type, void (*butterfly)(Points<T>&)) {
  SCOPED_TRACE("radix " + std::to_string(radix));
  Random random(radix);
  const std::vector<int> each_once = random.permutation(radix);
  for (int trial = 0; trial < 50; ++trial) {
    Points<T> points{draw_values(random, radix, type)};
    const Values expected = dft(points.values, {radix}, {0}, Direction::forward, Method::sum);
    butterfly(points);
    ASSERT_LE(relative_error(points.values, expected), error_bound(type, radix));
    ASSERT_TRUE(std::ranges::is_permutation(points.loaded, each_once));
    ASSERT_TRUE(std::ranges::is_permutation(points.stored, each_once));
    ASSERT_FALSE(points.loads_after_a_store);
  }
}

template <int Radix, class T>
void run(Points<T>& points) {
  scalar::butterfly<Radix, T>(std::ref(points), std::ref(points));
}

TEST(Butterfly, EachRadixIsTheDefiningSumInDoublePrecision) {
  scalar::unrolled<largest_radix + 1, 1>([](auto radix) { check(radix, c128, run<radix.value, double>); });
}

TEST(Butterfly, EachRadixIsTheDefiningSumInSinglePrecision) {
  scalar::unrolled<largest_radix + 1, 1>([](auto radix) { check(radix, c64, run<radix.value, float>); });
}

}  // namespace
}  // namespace brickfield::test
