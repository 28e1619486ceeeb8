#include "team/harness/model.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <tuple>

#include "api/harness/note.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

using Ranks = std::vector<int>;

/// A team, and what it should be. An invalid one has no members.
struct Model {
  Team team;
  Ranks members{};
  bool has_world_triplet = false;
  Team parent = Team::invalid();
  Ranks parent_ranks{};
  bool has_parent_triplet = false;
};

std::optional<int> place_of(int rank, const Ranks& ranks) {
  const auto found = std::ranges::find(ranks, rank);
  return found == ranks.end() ? std::nullopt : std::optional(static_cast<int>(found - ranks.begin()));
}

Ranks listed(const Triplet& triplet) {
  Ranks ranks(triplet.size);
  for (int i = 0; i < triplet.size; ++i) ranks[i] = triplet.start + i * triplet.stride;
  return ranks;
}

Ranks ranks_where(int size, const std::function<bool(int)>& holds) {
  Ranks ranks = listed({0, 1, size});
  std::erase_if(ranks, std::not_fn(holds));
  return ranks;
}

void expect_triplet(const std::optional<Triplet>& triplet, bool is_due, const Ranks& ranks) {
  EXPECT_EQ(triplet.has_value(), is_due);
  if (triplet) {
    EXPECT_EQ(listed(*triplet), ranks);
  }
}

void expect_to_match(const Model& model) {
  const Team& team = model.team;
  const bool is_valid = !model.members.empty();
  ASSERT_EQ(team.size(), is_valid ? std::ssize(model.members) : -1);
  ASSERT_EQ(team.rank(), place_of(world().rank(), model.members).value_or(-1));
  EXPECT_EQ(team.is_valid(), is_valid);
  EXPECT_EQ(team == Team::invalid(), !is_valid);
  EXPECT_TRUE(team.parent() == model.parent);
  EXPECT_EQ(team.parent_ranks(), model.parent_ranks);
  EXPECT_EQ(team.world_ranks(), model.members);
  expect_triplet(team.in_parent(), model.has_parent_triplet, model.parent_ranks);
  expect_triplet(team.in_world(), model.has_world_triplet, model.members);
  if (is_valid) {
    EXPECT_EQ(team.all_gather(world().rank()), model.members);
  }
}

void expect_translations(const Model& from, const Model& to) {
  for (int rank = -2; rank <= world().size() + 1; ++rank) {
    const bool is_member = rank >= 0 && rank < std::ssize(from.members);
    EXPECT_EQ(from.team.translate(rank, to.team), is_member ? place_of(from.members[rank], to.members) : std::nullopt)
        << "rank " << rank << " of " << text(from.members) << " in " << text(to.members);
  }
  EXPECT_FALSE(from.team.translate(INT_MIN, to.team) || from.team.translate(INT_MAX, to.team));
}

/// `ranks` are the members' ranks in the parent. If this rank is not among them, it should have got no team.
Model child_of(const Model& parent, const Team& team, const Ranks& ranks, bool is_strided) {
  if (!place_of(parent.team.rank(), ranks)) return {team};
  Model child{team, {}, is_strided && parent.has_world_triplet, parent.team, ranks, is_strided};
  for (const int rank : ranks) child.members.push_back(parent.members[rank]);
  return child;
}

Model split_strided(Random& random, const Model& parent) {
  const int ranks = parent.team.size();
  const int size = std::max(random.below(ranks), random.below(ranks)) + 1;
  const int step = size == 1 ? random.pick<int>({0, 0, 1, 9, INT_MAX}) : 1 + random.below((ranks - 1) / (size - 1));
  const int lowest = random.below(ranks - step * (size - 1));
  const Triplet triplet =
      random.one_in(2) ? Triplet{lowest, step, size} : Triplet{lowest + step * (size - 1), -step, size};
  const Team team = parent.team.split_strided(triplet.start, triplet.stride, triplet.size);
  EXPECT_TRUE(!team.is_valid() || team.in_parent() == triplet);
  return child_of(parent, team, listed(triplet), true);
}

std::vector<Model> split_2d(Random& random, const Model& parent) {
  const int size = parent.team.size();
  const int own = parent.team.rank();
  const int width = random.one_in(8) ? INT_MAX : 1 + random.below(size + 1);
  const auto [row, column] = parent.team.split_2d(width);
  return {child_of(parent, row, ranks_where(size, [&](int rank) { return rank / width == own / width; }), true),
          child_of(parent, column, ranks_where(size, [&](int rank) { return rank % width == own % width; }), true)};
}

Model split_by_colour(Random& random, const Model& parent) {
  Ranks colours;
  Ranks keys;
  for (int rank = 0; rank < parent.team.size(); ++rank) {
    colours.push_back(random.pick<int>({0, 0, 0, 7, 7, INT_MAX, -1, -5}));
    keys.push_back(random.pick<int>({0, 0, 1, -1, INT_MIN, INT_MAX}));
  }
  const int own = parent.team.rank();
  Ranks ranks =
      ranks_where(parent.team.size(), [&](int rank) { return colours[own] >= 0 && colours[rank] == colours[own]; });
  std::ranges::sort(ranks, [&](int a, int b) { return std::tie(keys[a], a) < std::tie(keys[b], b); });
  return child_of(parent, parent.team.split(colours[own], keys[own]), ranks, false);
}

std::vector<Model> split_somehow(Random& random, const Model& parent) {
  const int way = random.below(8);
  if (way < 4) return {split_strided(random, parent)};
  if (way < 5) return {split_by_colour(random, parent)};
  if (way < 7) return split_2d(random, parent);
  if (random.one_in(2)) return {split_by_colour(random, parent)};
  return {child_of(parent, parent.team.split_shared(), listed({0, 1, parent.team.size()}), false)};
}

/// The members of a team have one seed, and so draw the same splits.
void explore(const Model& model, Seed seed, int depth, std::vector<Model>& seen) {
  const Note note("the team " + text(model.members));
  expect_to_match(model);
  seen.push_back(model);
  Random random(seed);
  for (int split = 0; split < 2 && depth > 0 && model.team.is_valid(); ++split) {
    for (const Model& child : split_somehow(random, model)) {
      explore(child, random.bits() + (child.members.empty() ? 0 : child.members.front()), depth - 1, seen);
    }
  }
}

}  // namespace

void expect_splits_to_match_lists(const Team& root, const std::vector<int>& members, Seed seed) {
  const int size = static_cast<int>(members.size());
  const bool is_even = size < 3 || members == listed({members[0], members[1] - members[0], size});
  std::vector<Model> seen{
      {Team::invalid()}, {Team::self(), {world().rank()}}, {world(), listed({0, 1, world().size()})}};
  explore({root, members, is_even}, seed, 3, seen);
  for (const Model& from : seen) {
    for (const Model& to : seen) expect_translations(from, to);
  }
}

}  // namespace brickfield::test
