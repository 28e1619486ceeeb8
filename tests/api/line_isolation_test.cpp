// Lines of a batch never meet, as they would if two real ones were packed into one complex transform.
#include <gtest/gtest.h>

#include <cmath>

#include "api/harness/note.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

class LineIsolation : public OnDevice {
 protected:
  /// Spoils every third line of a real batch along `axis`, and expects the others to meet the accuracy bound.
  static void expect_isolated(Kind kind, Index length, Index lines, int axis) {
    const Fft fft{.input = local(axis == 0 ? Indices{length, lines} : Indices{lines, length}),
                  .type = f32,
                  .axes = {{axis}},
                  .kinds = {kind}};
    const Note note(summary(fft));
    const CheckedPlan plan(fft);
    const auto line_of = [&](Index flat, const Values& values) {
      return axis == 0 ? flat % lines : flat / (static_cast<Index>(values.size()) / lines);
    };
    for (const Direction direction : both_directions) {
      const Sample sample = plan.sample(direction);
      for (const long double poison : std::array<long double, 3>{NAN, INFINITY, 1e30}) {
        Values source = sample.source;
        for (Index flat = 0; flat < static_cast<Index>(source.size()); ++flat) {
          if (line_of(flat, source) % 3 == 1) source[flat] = poison;
        }
        Trial trial = plan.prepare(direction, source);
        plan.run(direction, trial);
        Discrepancy clean;
        bool shows = false;
        trial.for_each_result([&](Index flat, const Complex& value) {
          if (line_of(flat, sample.expected) % 3 != 1) clean.add(value, sample.expected[flat]);
          shows = shows || !(std::abs(value) < 1e29);
        });
        EXPECT_LE(clean.relative(), plan.bound()) << "beside " << poison;
        EXPECT_TRUE(shows) << poison << " is lost.";
      }
    }
  }

  static std::vector<Kind> kinds() {
    std::vector<Kind> kinds = real_kinds();
    kinds.push_back(Kind::dft);
    return kinds;
  }

  static Indices lengths(Index on_gpu) {
    return GetParam() == host ? Indices{2, 3, 15, 16, 37, 64, 131} : Indices{on_gpu};
  }
};

TEST_P(LineIsolation, Rows) {
  for (const Kind kind : kinds()) {
    for (const Index length : lengths(15)) expect_isolated(kind, length, 37, 1);
  }
}

TEST_P(LineIsolation, Columns) {
  for (const Kind kind : kinds()) {
    for (const Index length : lengths(16)) expect_isolated(kind, length, 37, 0);
  }
}

TEST_P(LineIsolation, LongLines) {
  for (const Kind kind : {Kind::dct2, Kind::dst4, Kind::hartley})
    expect_isolated(kind, 65536, 2, kind == Kind::dct2 ? 0 : 1);
}

INSTANTIATE_ON_CPU_AND_GPU(LineIsolation);

}  // namespace
}  // namespace brickfield::test
