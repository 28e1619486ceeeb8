// How teams are split, and how their ranks stand to one another.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "brickfield/team.hpp"
#include "team/agreement.hpp"
#include "team/reclaim.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

std::vector<int> members_of(const Triplet& triplet) {
  std::vector<int> members(triplet.size);
  for (int i = 0; i < triplet.size; ++i) members[i] = triplet.start + i * triplet.stride;
  return members;
}

void check_triplet(const Triplet& triplet, int ranks) {
  const auto refuse = [&](const std::string& fault) {
    throw Error(fmt::format("Team::split_strided: start {}, stride {} and size {} {}.", triplet.start, triplet.stride,
                            triplet.size, fault));
  };
  if (triplet.size < 1) refuse("name no rank");
  if (triplet.stride == 0 && triplet.size > 1) refuse("name one rank several times");
  for (const Index rank : {Index{triplet.start}, triplet.start + Index{triplet.stride} * (triplet.size - 1)}) {
    if (rank < 0 || rank >= ranks) refuse(fmt::format("name rank {}, but the team has 0 to {}", rank, ranks - 1));
  }
}

/// A lone member has no stride of its own, and one could overflow.
Triplet composed(const Triplet& outer, const Triplet& inner) {
  return {outer.start + inner.start * outer.stride, inner.size > 1 ? inner.stride * outer.stride : 1, inner.size};
}

}  // namespace

/// `members` are those of this rank's new team; if it is not among them, it gets none.
Team Team::child(std::vector<int> members, std::optional<Triplet> triplet) const {
  reclaim(*this);
  const auto own = std::ranges::find(members, rank());
  const bool joins = own != members.end();
  const std::shared_ptr<Transport> made =
      transport_->split(joins ? members.front() : -1, static_cast<int>(own - members.begin()));
  if (!joins) return invalid();
  Transport::Lineage& lineage = made->lineage;
  lineage = {transport_, triplet};
  if (const std::optional<Triplet> outer = in_world(); outer && triplet) lineage.in_world = composed(*outer, *triplet);
  for (const int member : members) lineage.world_ranks.push_back(world_ranks()[member]);
  lineage.parent_ranks = std::move(members);
  return Team(made);
}

Team Team::split_strided(int start, int stride, int size) const {
  if (!is_valid()) return invalid();
  check_same(*this, "Team::split_strided",
             {{"start", fmt::to_string(start)}, {"stride", fmt::to_string(stride)}, {"size", fmt::to_string(size)}});
  const Triplet triplet{start, stride, size};
  check_triplet(triplet, this->size());
  return child(members_of(triplet), triplet);
}

std::pair<Team, Team> Team::split_2d(int x_range) const {
  if (!is_valid()) return {invalid(), invalid()};
  check_same(*this, "Team::split_2d", {{"x_range", fmt::to_string(x_range)}});
  if (x_range < 1) throw Error(fmt::format("Team::split_2d: x_range is {}; it has to be 1 or more.", x_range));
  const int width = std::min(x_range, size());
  const int x = rank() % width;
  const Triplet row{rank() - x, 1, std::min(width, size() - (rank() - x))};
  const Triplet column{x, width, (size() - 1 - x) / width + 1};
  return {child(members_of(row), row), child(members_of(column), column)};
}

Team Team::split(int colour, int key) const {
  if (!is_valid()) return invalid();
  const std::vector<std::array<int, 2>> wishes = all_gather(std::array{colour, key});
  std::vector<int> members;
  for (int other = 0; other < size(); ++other) {
    if (colour >= 0 && wishes[other][0] == colour) members.push_back(other);
  }
  std::ranges::stable_sort(members, {}, [&](int member) { return wishes[member][1]; });
  return child(std::move(members), std::nullopt);
}

Team Team::split_shared() const { return is_valid() ? split(transport_->nodes()[rank()]) : invalid(); }

Team Team::shared() {
  static const Team node = world().split_shared();
  return node;
}

Team Team::parent() const { return transport_->lineage.parent ? Team(transport_->lineage.parent) : invalid(); }

std::optional<Triplet> Team::in_parent() const { return transport_->lineage.in_parent; }

std::optional<Triplet> Team::in_world() const { return transport_->lineage.in_world; }

const std::vector<int>& Team::parent_ranks() const { return transport_->lineage.parent_ranks; }

const std::vector<int>& Team::world_ranks() const { return transport_->lineage.world_ranks; }

std::optional<int> Team::translate(int rank, const Team& other) const {
  if (rank < 0 || rank >= size() || !other.is_valid()) return std::nullopt;
  // Every valid team that a process holds has that process in it.
  if (rank == this->rank()) return other.rank();
  if (other == *this) return rank;
  const auto found = std::ranges::find(other.world_ranks(), world_ranks()[rank]);
  if (found == other.world_ranks().end() || *found < 0) return std::nullopt;
  return static_cast<int>(found - other.world_ranks().begin());
}

}  // namespace brickfield
