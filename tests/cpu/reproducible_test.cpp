// A reproducible plan gives the same bits wherever its data lies, with caches so small that short lines count as long.
#include "api/harness/note.hpp"
#include "cpu/harness.hpp"
#include "plan/harness/verdict.hpp"
#include "support/kinds.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

bool same_bits(const Complex& a, const Complex& b) {
  return a == b && std::signbit(a.real()) == std::signbit(b.real()) && std::signbit(a.imag()) == std::signbit(b.imag());
}

class Reproducible : public OnEachTarget {
 protected:
  static Features check(Random& random, const Indices& shape) {
    const std::shared_ptr<Backend> backend = cpu::make_backend(random.one_in(4) ? 3 : 1);
    const PassRunner kernels = kernels_of(backend);
    Scenario first = draw_scenario(random, shape, 1, {host}, {random.one_in(2), random.one_in(3)});
    first.fft.reproducible = true;
    first.cpu = draw_caches(random, backend->engine());
    Scenario second = first;
    second.fft.in_place = random.one_in(3);
    second.nodes = nodes_of(static_cast<int>(random.between(1, 5)), random.pick<int>({1, 2, 5}));
    draw_layouts(random, second.fft,
                 {first.fft.type, second.fft.in_place, static_cast<int>(second.nodes.size()), {host}, false, true});

    const Note note(text(first) + "\nagainst " + text(second));
    const PlannedFft one(first);
    const PlannedFft other(second);
    for (std::size_t i = 0; i < one.legs.size(); ++i) {
      const Side& side = one.legs[i].source;
      Values source = draw_values(random, volume(side.tiling.shape), side.type);
      // Zeros have signs, which must agree too.
      if (random.one_in(4))
        std::fill(source.begin() + (random.one_in(2) ? 0 : std::ssize(source) / 3), source.end(), 0);
      EXPECT_TRUE(std::ranges::equal(result_of(one, first.fft, one.legs[i], source, kernels),
                                     result_of(other, second.fft, other.legs[i], source, kernels), same_bits))
          << text(one.legs[i]) << text(other.legs[i]);
    }
    return expect_right(second, kernels, random.bits());
  }
};

TEST_P(Reproducible, AnyShape) {
  for_each_case(150, {"several axes", "odd r2c", "message", "dct1 across"},
                [](Random& random) { return check(random, draw_shape(random, 3000)); });
}

TEST_P(Reproducible, Grids) {
  for_each_case(50, {"several axes"}, [](Random& random) { return check(random, draw_grid_shape(random)); });
}

TEST_P(Reproducible, LongAxes) {
  for_each_case(60, {"twiddle alone", "long Bluestein", "long real kind"},
                [](Random& random) { return check(random, draw_long_shape(random)); });
}

INSTANTIATE_TEST_SUITE_P(Simd, Reproducible, testing::ValuesIn(simd_targets()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace brickfield::test
