// A field that is wrong on one rank gives all ranks the same explanation.
#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

/// Legal arguments of `Field`: 17 rows, and 10 columns for each rank, which holds rows 0:7 and 7:17 as two bricks.
struct Arguments {
  Index first_column = Index{10} * world().rank();
  Indices shape{17, Index{10} * world().size()};
  std::vector<Brick> bricks{{.lower = {0, first_column}, .upper = {7, first_column + 10}},
                            {.lower = {7, first_column}, .upper = {17, first_column + 10}}};
  FieldOptions options{};

  Field make() const { return {shape, bricks, world(), options}; }
};

/// Spoils the arguments on the last rank alone.
void expect_refused(const std::function<void(Arguments&)>& spoil, const std::vector<std::string>& facts) {
  Arguments arguments;
  arguments.make();
  if (on_last_rank()) spoil(arguments);
  expect_refusal("Field", facts, [&] { arguments.make(); });
}

TEST(FieldErrors, AGap) {
  expect_refused([](Arguments& given) { given.bricks[1].lower[0] = 8; }, {"7:8"});
  expect_refused([](Arguments& given) { given.bricks[1].upper[0] = 16; }, {"16:17"});
  expect_refused([](Arguments& given) { given.bricks.clear(); }, {});
}

TEST(FieldErrors, AGapAmongReplicas) {
  Arguments given{.options = {.replicas = true}};
  given.bricks.push_back(given.bricks[0]);
  given.make();
  if (on_last_rank()) given.bricks[1].lower[0] = 8;
  expect_refusal("Field", {"7:8"}, [&] { given.make(); });
}

TEST(FieldErrors, AnOverlapWithinARank) {
  expect_refused([](Arguments& given) { given.bricks[1].lower[0] = 6; }, {"overlap", "6:7", last_rank_name()});
}

TEST(FieldErrors, AnOverlapBetweenRanks) {
  SKIP_ON_ONE_RANK();
  const std::string shared = std::to_string(10 * last_rank() - 1) + ":" + std::to_string(10 * last_rank());
  expect_refused([](Arguments& given) { --given.bricks[1].lower[1]; },
                 {"overlap", shared, last_rank_name(), "rank " + std::to_string(last_rank() - 1)});
}

TEST(FieldErrors, AnOverlapAndAGapOfOneSize) {
  expect_refused(
      [](Arguments& given) {
        --given.bricks[1].lower[0];
        --given.bricks[1].upper[0];
      },
      {});
}

TEST(FieldErrors, ABoundOffByOne) {
  expect_refused([](Arguments& given) { given.bricks[1].upper[0] = 18; },
                 {last_rank_name(), "brick 1", "axis 0", "18", "17"});
  expect_refused([](Arguments& given) { given.bricks[0].lower[0] = -1; },
                 {last_rank_name(), "brick 0", "axis 0", "-1"});
}

TEST(FieldErrors, BoundsInTheWrongOrder) {
  expect_refused(
      [](Arguments& given) {
        given.bricks.push_back({.lower = {0, 9}, .upper = {17, 4}});
      },
      {last_rank_name(), "brick 2", "axis 1", "9", "4"});
}

TEST(FieldErrors, AListOfTheWrongLength) {
  const std::vector<std::pair<std::string, Indices Brick::*>> lists{{"lower", &Brick::lower},
                                                                    {"upper", &Brick::upper},
                                                                    {"strides", &Brick::strides},
                                                                    {"ghosts_lower", &Brick::ghosts_lower},
                                                                    {"ghosts_upper", &Brick::ghosts_upper}};
  for (const auto& list : lists) {
    for (const int length : {1, 3}) {
      const Note note(list.first + " of length " + std::to_string(length));
      expect_refused([&](Arguments& given) { (given.bricks[1].*list.second).resize(length, 1); },
                     {last_rank_name(), "brick 1", list.first, std::to_string(length), "2"});
    }
  }
  expect_refused([](Arguments& given) { given.options.origin = {0, 0, 0}; }, {"origin"});
}

TEST(FieldErrors, ANegativeGhostWidth) {
  expect_refused(
      [](Arguments& given) {
        given.bricks[1].ghosts_upper = {0, -3};
      },
      {last_rank_name(), "brick 1", "axis 1", "-3"});
}

TEST(FieldErrors, RanksThatDisagree) {
  SKIP_ON_ONE_RANK();
  expect_refused([](Arguments& given) { given.shape[0] = 19; }, {"shape", last_rank_name(), "19", "17"});
  expect_refused([](Arguments& given) { given.shape.push_back(1); }, {last_rank_name()});
  expect_refused([](Arguments& given) { given.options.origin = {0, 3}; }, {"origin", last_rank_name(), "3"});
  expect_refused([](Arguments& given) { given.options.replicas = true; }, {"replicas", last_rank_name()});
  expect_refusal("Field", {last_rank_name()}, [] { Field::slabs({on_last_rank() ? 19 : 17, 4}, world()); });
}

TEST(FieldErrors, AnImpossibleShape) {
  expect_refusal("Field", {"41", "40"}, [] { Field::whole(Indices(max_axes + 1, 1), world()); });
  expect_refusal("Field", {"-6"}, [] { Field::slabs({4, -6}, world()); });
  expect_refusal("Field", {}, [] { Field::whole({Index{1} << 32, Index{1} << 32}, world()); });
}

TEST(FieldErrors, AnImpossibleCut) {
  expect_refusal("Field", {"axis", "5"}, [] { Field::slabs({8, 8}, world(), on_last_rank() ? 5 : 0); });
  expect_refusal("Field", {"7"}, [] { Field::pencils({8, 8, 8}, world(), {0, 7}); });
  expect_refusal("Field", {"1"}, [] { Field::pencils({8, 8, 8}, world(), {1, 1}); });
  expect_refusal("Field", {"11", "13"}, [] { Field::pencils({8, 8, 8}, world(), {0, 1}, {11, 13}); });
}

}  // namespace
}  // namespace brickfield::test
