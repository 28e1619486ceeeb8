#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "support/addressing.hpp"
#include "support/fft_case.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

FftCase draw(Seed seed, bool kinds_and_planes = false) {
  Random random(seed);
  const CaseOptions options{.type = random.pick<Type>({f32, c128}),
                            .in_place = random.one_in(2),
                            .ranks = 1 + random.below(7),
                            .kinds = kinds_and_planes,
                            .planar = kinds_and_planes};
  return draw_case(random, draw_shape(random, 500), options);
}

void expect_legal(const Tiling& tiling) {
  const std::vector<int> holders = count_holders(tiling);
  EXPECT_GE(std::ranges::min(holders), 1);
  EXPECT_TRUE(tiling.replicas || std::ranges::max(holders) == 1);
  for (const std::vector<Brick>& own : tiling.bricks) {
    for (const Brick& brick : own) {
      std::vector<int> uses(buffer_length(brick));
      for_each_element(brick, tiling.shape, tiling.origin, [&](Index position, Index) { ++uses.at(position); });
      EXPECT_EQ(std::ranges::count(uses, 1), volume(extents(brick))) << text(brick);
    }
  }
}

TEST(Generators, DrawLegalCases) {
  for (const Seed seed : seeds("legal", 1000)) {
    const FftCase fft = draw(seed, seed % 2 == 0);
    SCOPED_TRACE(how_to_repeat(seed) + "\n" + text(fft));
    expect_legal(fft.input);
    const Indices& shape = fft.input.shape;
    const std::vector<int> axes = resolve_axes(fft.axes, shape.size());
    for (const int axis : axes_of_kind(axes, fft.kinds, Kind::dct1)) EXPECT_GE(shape[axis], 2);
    if (!fft.output) continue;
    expect_legal(*fft.output);
    EXPECT_EQ(fft.output->shape, spectrum_shape(shape, axes, fft.kinds, fft.type));
    for (const int axis : axes_of_kind(axes, fft.kinds, Kind::whole)) EXPECT_TRUE(keeps_whole(*fft.output, axis));
  }
}

TEST(Generators, ReachEveryFeature) {
  std::map<std::string, int> seen;
  const auto note = [&](const char* feature, bool present) { seen[feature] += present ? 1 : 0; };
  for (Seed seed = 0; seed < 300; ++seed) {
    const FftCase fft = draw(seed);
    const std::vector<int> axes = resolve_axes(fft.axes, fft.input.shape.size());
    note("chosen output", !fft.output);
    note("batch", axes.size() < fft.input.shape.size());
    note("unsorted axes", !std::ranges::is_sorted(axes));
    note("origin", fft.input.origin.front() != 0);
    note("overlap", std::ranges::max(count_holders(fft.input)) > 1);
    const std::vector<Brick>& own = fft.input.bricks.front();
    note("no bricks", own.empty());
    note("many bricks", own.size() > 2);
    for (const Brick& brick : own) {
      note("empty brick", volume(extents(brick)) == 0);
      note("ghosts", !brick.ghosts_upper.empty());
      note("offset", brick.offset.has_value());
      note("negative stride", !brick.strides.empty() && std::ranges::min(brick.strides) < 0);
      note("gaps", !brick.strides.empty() && std::ranges::min(brick.strides) > 1);
    }
  }
  for (const auto& [feature, count] : seen) EXPECT_GE(count, 10) << feature;
}

TEST(Generators, DrawEveryKindAndPlanarSidesOnlyOnRequest) {
  std::map<Kind, int> kinds;
  std::map<std::pair<bool, bool>, int> planes;
  for (Seed seed = 0; seed < 300; ++seed) {
    const FftCase fft = draw(seed, true);
    for (const Kind kind : fft.kinds) ++kinds[kind];
    if (fft.output) ++planes[{fft.input.planar, fft.output->planar}];
    const FftCase plain = draw(seed);
    EXPECT_TRUE(plain.kinds.empty() && !plain.input.planar);
  }
  for (const Kind kind : all_kinds()) EXPECT_GE(kinds[kind], 10) << name_of(kind);
  EXPECT_EQ(planes.size(), 4);
}

TEST(Generators, DependOnTheSeedAlone) {
  EXPECT_EQ(text(draw(7)), text(draw(7)));
  EXPECT_NE(text(draw(7)), text(draw(8)));
}

}  // namespace
}  // namespace brickfield::test
