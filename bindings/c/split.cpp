// How teams are split, and how their ranks stand to one another.
#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

/// The team to split, once all its members are known to have somewhere to put the results.
const Team& checked(const char* call, const bf_team* team, bool has_results) {
  const auto check = [&] {
    if (!has_results) refuse_null(result_name);
  };
  object(team).is_valid() ? read_together(call, object(team), check) : check();
  return object(team);
}

template <class Split>
bf_status create_child(const char* call, const bf_team* team, bf_team** child, const Split& split) {
  return create(call, child, [&] { return std::invoke(split, checked(call, team, child != nullptr)); });
}

template <class Table>
bf_status lend_ranks(const char* call, const bf_team* team, int* count, const int** ranks, const Table& table) {
  return get(call, team, ranks, [&](const Team& own) {
    const std::vector<int>& members = std::invoke(table, own);
    *required(count, "count") = static_cast<int>(members.size());
    return members.data();
  });
}

}  // namespace

bf_status bf_team_split_strided(const bf_team* team, int start, int stride, int size, bf_team** child) {
  return create_child(__func__, team, child, [&](const Team& own) { return own.split_strided(start, stride, size); });
}

bf_status bf_team_split_2d(const bf_team* team, int x_range, bf_team** row, bf_team** column) {
  const char* const call = __func__;
  if (column != nullptr) *column = nullptr;
  std::unique_ptr<Team> second;
  const bf_status status = create(call, row, [&] {
    const std::pair<Team, Team> teams = checked(call, team, row != nullptr && column != nullptr).split_2d(x_range);
    second = std::make_unique<Team>(teams.second);
    return teams.first;
  });
  if (status == BF_SUCCESS && column != nullptr) *column = handle_of<bf_team>(std::move(second));
  return status;
}

bf_status bf_team_split(const bf_team* team, int colour, int key, bf_team** child) {
  return create_child(__func__, team, child, [&](const Team& own) { return own.split(colour, key); });
}

bf_status bf_team_split_shared(const bf_team* team, bf_team** child) {
  return create_child(__func__, team, child, &Team::split_shared);
}

bf_status bf_team_parent(const bf_team* team, bf_team** parent) {
  return create(__func__, parent, [&] { return object(team).parent(); });
}

bf_status bf_team_in_parent(const bf_team* team, bf_triplet* triplet) {
  return get(__func__, team, triplet, &Team::in_parent);
}

bf_status bf_team_in_world(const bf_team* team, bf_triplet* triplet) {
  return get(__func__, team, triplet, &Team::in_world);
}

bf_status bf_team_parent_ranks(const bf_team* team, int* count, const int** ranks) {
  return lend_ranks(__func__, team, count, ranks, &Team::parent_ranks);
}

bf_status bf_team_world_ranks(const bf_team* team, int* count, const int** ranks) {
  return lend_ranks(__func__, team, count, ranks, &Team::world_ranks);
}

bf_status bf_team_translate(const bf_team* team, int rank, const bf_team* other, int* translated) {
  return get(__func__, team, translated,
             [&](const Team& own) { return own.translate(rank, object(other, "the other team")).value_or(-1); });
}
