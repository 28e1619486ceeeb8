#include "api/harness/lengths.hpp"

#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"
#include "support/lines.hpp"

namespace brickfield::test {
namespace {

/// The line as `batch` rows or columns.
Values spread(const Values& line, int batch_axis, Index batch) {
  return stacked(line, {static_cast<Index>(line.size())}, batch_axis, batch);
}

std::vector<Sample> there_and_back(const Sample& line, Index round_trip, int batch_axis, Index batch) {
  const Sample forward{spread(line.source, batch_axis, batch), spread(line.expected, batch_axis, batch)};
  Sample backward{forward.expected, forward.source};
  for (Complex& value : backward.expected) value *= round_trip;
  return {forward, backward};
}

}  // namespace

bool expect_right(const Lines& lines, Seed seed) {
  Random random(seed);
  const std::vector<Kind> kinds{lines.kind};
  const Sample line =
      draw_sample(random, {lines.length}, {0}, kinds, lines.type, spectrum_type(kinds, lines.type), Direction::forward);
  const auto right = [&](const Indices& shape, int batch_axis, Index batch) {
    const bool columns = batch_axis == 1;
    const Fft fft{.input = Field::whole(shape, Team::self(), {.device = lines.device}),
                  .type = lines.type,
                  .axes = {{columns ? 0 : -1}},
                  .kinds = kinds,
                  .in_place = columns};
    return expect_right_on(lines.each_target ? simd_targets() : std::vector{simd_targets().front()}, fft,
                           there_and_back(line, logical_size(lines.kind, lines.length), batch_axis, batch));
  };
  if (!right({lines.length}, 0, 1)) return false;
  return lines.batch == 0 ||
         (right({lines.batch, lines.length}, 0, lines.batch) && right({lines.length, lines.batch}, 1, lines.batch));
}

Index draw_length(Random& random, int octave) { return random.between((Index{1} << octave) + 1, Index{2} << octave); }

}  // namespace brickfield::test
