// Combinations of kinds on grids in one process, against the defining sums.
#include <gtest/gtest.h>

#include "api/harness/kind_names.hpp"
#include "api/harness/note.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

/// 1 and 2, odd, even, and primes with a butterfly and without.
Index draw_extent(Random& random, Kind kind) {
  const auto extent = random.pick<Index>({1, 2, 3, 4, 6, 7, 9, 12, 16, 17, 30, 37});
  return is_defined(kind, extent) ? extent : 2;
}

/// The parameter is the kind of axis 0.
using KindPairs = testing::TestWithParam<Kind>;

TEST_P(KindPairs, OnEachTarget) {
  const std::vector<Indices> shapes{{1, 1},   {1, 2},  {2, 1},   {2, 2},   {1, 9},  {6, 2},
                                    {12, 16}, {15, 7}, {17, 10}, {4, 131}, {131, 3}};
  for (const Kind second : all_kinds()) {
    for (const Indices& shape : shapes) {
      if (!is_defined(GetParam(), shape[0]) || !is_defined(second, shape[1])) continue;
      for (const Type type : {f64, c128}) {
        if (!expect_right_on_each_target({.input = Field::whole(shape), .type = type, .kinds = {GetParam(), second}}))
          return;
      }
    }
  }
}

void check_pairs_on_gpu(Kind first, const std::vector<Type>& types) {
  for_each_seed(1, [&](Seed seed) {
    Random random(seed);
    for (const Kind second : all_kinds()) {
      const Indices shape{draw_extent(random, first), draw_extent(random, second)};
      expect_right({.input = Field::whole(shape, Team::self(), {.device = gpu()}),
                    .type = random.pick(types),
                    .kinds = {first, second}});
    }
    return true;
  });
}

TEST_P(KindPairs, RealOnGpu) {
  SKIP_WITHOUT_GPU();
  check_pairs_on_gpu(GetParam(), {f32, f64});
}

TEST_P(KindPairs, ComplexOnGpu) {
  SKIP_WITHOUT_GPU();
  check_pairs_on_gpu(GetParam(), {c64, c128});
}

INSTANTIATE_TEST_SUITE_P(, KindPairs, testing::ValuesIn(all_kinds()), testing::PrintToStringParamName());

class KindGrids : public OnDevice {
 protected:
  static bool check(const Fft& fft) {
    return GetParam() == host ? expect_right_on_each_target(fft) : expect_right(fft);
  }

  static void check_sample(Type type) {
    for_each_seed(GetParam() == host ? 150 : 12, [&](Seed seed) {
      Random random(seed);
      const Indices shape{draw_extent(random, Kind::dft), draw_extent(random, Kind::dft),
                          draw_extent(random, Kind::dft)};
      const std::vector<int> axes = random.permutation(3);
      return check({.input = local(shape),
                    .type = type,
                    .axes = axes,
                    .kinds = draw_kinds(random, shape, axes),
                    .in_place = random.one_in(2)});
    });
  }
};

TEST_P(KindGrids, ASampleOfRealOnes) { check_sample(f64); }
TEST_P(KindGrids, ASampleOfComplexOnes) { check_sample(c128); }

TEST_P(KindGrids, AHalvedAxisInEachPlace) {
  check({.input = local({20, 18, 15}), .type = f64, .kinds = {Kind::dft, Kind::dct2, Kind::dst1}});
  check({.input = local({20, 18, 15}), .type = f64, .kinds = {Kind::dst2, Kind::dft, Kind::hartley}});
  check({.input = local({20, 18, 15}), .type = f64, .kinds = {Kind::dft, Kind::dct4, Kind::dft}});
}

TEST_P(KindGrids, LargerThanATile) {
  check({.input = local({72, 64, 90}), .type = f64, .kinds = {Kind::dct2, Kind::dst2, Kind::dft}});
  check({.input = local({65, 96, 64}),
         .type = f64,
         .kinds = {Kind::dct1, Kind::halfcomplex, Kind::dst4},
         .in_place = true});
}

TEST_P(KindGrids, ALongAxisBesideAHalvedOne) {
  check({.input = local({32768, 4}), .type = f64, .kinds = {Kind::dct3, Kind::dft}});
  check({.input = local({3, 20011}), .type = f64, .kinds = {Kind::dft, Kind::dst2}});
}

/// On the CPU, no more than DFTs take. A GPU, which may give a DFT two axes in one pass, gives a real kind one.
TEST_P(KindGrids, RealKindsTakeOnePassAnAxisAtMostAndOnTheCpuNoMoreThanDfts) {
  for (const Indices& shape : std::vector<Indices>{{32, 32, 32}, {128, 96, 80}, {256, 256, 256}, {512, 256, 144}}) {
    for (const Type type : {f32, f64, c64, c128}) {
      const int most = GetParam() == host ? Fft{.input = local(shape), .type = type}.describe().passes : 3;
      for (const Kind kind : real_kinds()) {
        for (const std::vector<Kind>& kinds :
             {std::vector(3, kind), {kind, kind, Kind::dft}, {Kind::dft, kind, Kind::dst2}}) {
          const Fft fft{.input = local(shape), .type = type, .kinds = kinds};
          const Note note(summary(fft));
          EXPECT_LE(fft.describe().passes, std::min(most, 3));
        }
      }
    }
  }
}

INSTANTIATE_ON_CPU_AND_GPU(KindGrids);

}  // namespace
}  // namespace brickfield::test
