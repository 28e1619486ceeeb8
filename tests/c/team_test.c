#include "tests.h"

static int is_triplet(bf_triplet ranks, int start, int stride, int size) {
  return ranks.start == start && ranks.stride == stride && ranks.size == size;
}

/// The members have to be those ranks of the world, by its own account and by what they send. Destroys the team.
static void check_members(bf_team* team, int start, int stride, int size) {
  int own, count, sent[64], translated;
  const int* listed;
  OK(bf_team_rank(team, &own));
  OK(bf_team_world_ranks(team, &count, &listed));
  OK(bf_team_all_gather(team, &rank, sizeof rank, sent));
  CHECK(count == size && start + own * stride == rank);
  for (int i = 0; i < size; ++i) {
    OK(bf_team_translate(team, i, world, &translated));
    CHECK(sent[i] == start + i * stride && listed[i] == sent[i] && translated == sent[i]);
  }
  bf_team_destroy(team);
}

/// Destroys the team.
static void check_invalid(bf_team* team) {
  int valid, size, translated;
  bf_team* child;
  OK(bf_team_is_valid(team, &valid));
  OK(bf_team_size(team, &size));
  OK(bf_team_translate(world, rank, team, &translated));
  CHECK(!valid && size == -1 && translated == -1);
  REFUSED(bf_team_barrier(team), "the team is invalid");
  REFUSED(bf_team_split(team, 0, 0, NULL), "the pointer for the result is null");
  OK(bf_team_split(team, 0, 0, &child));
  OK(bf_team_is_valid(child, &valid));
  CHECK(!valid);
  bf_team_destroy(child);
  bf_team_destroy(team);
}

/// Every other rank of the reversed world.
static void test_nested_splits(void) {
  bf_team *reversed, *some, *parent;
  const int size = (ranks + 1) / 2;
  OK(bf_team_split_strided(world, ranks - 1, -1, ranks, &reversed));
  OK(bf_team_split_strided(reversed, 0, 2, size, &some));
  if ((ranks - 1 - rank) % 2 == 0) {
    int equal, valid, count;
    const int* listed;
    bf_triplet in_parent, in_world;
    OK(bf_team_is_valid(some, &valid));
    OK(bf_team_parent(some, &parent));
    OK(bf_team_equal(parent, reversed, &equal));
    OK(bf_team_in_parent(some, &in_parent));
    OK(bf_team_in_world(some, &in_world));
    OK(bf_team_parent_ranks(some, &count, &listed));
    CHECK(valid && equal && is_triplet(in_parent, 0, 2, size));
    CHECK(is_triplet(in_world, ranks - 1, size > 1 ? -2 : 1, size));
    CHECK(count == size && listed[0] == 0 && listed[size - 1] == 2 * (size - 1));
    REFUSED(bf_team_parent_ranks(some, NULL, &listed), "count is null");
    bf_team_destroy(parent);
    check_members(some, ranks - 1, -2, size);
  } else {
    check_invalid(some);
  }
  check_members(reversed, ranks - 1, -1, ranks);
}

static void test_other_teams(void) {
  bf_team *team, *column;
  OK(bf_team_split_2d(world, 2, &team, &column));
  check_members(team, rank / 2 * 2, 1, (rank | 1) < ranks ? 2 : 1);
  check_members(column, rank % 2, 2, (ranks + 1 - rank % 2) / 2);

  bf_triplet triplet;
  OK(bf_team_split(world, rank == 0 ? -1 : 7, -rank, &team));
  OK(bf_team_in_parent(team, &triplet));
  CHECK(is_triplet(triplet, 0, 0, 0));
  rank == 0 ? check_invalid(team) : check_members(team, ranks - 1, -1, ranks - 1);

  OK(bf_team_split_shared(world, &team));
  check_members(team, 0, 1, ranks);
  OK(bf_team_shared(&team));
  check_members(team, 0, 1, ranks);
  OK(bf_team_parent(world, &team));
  check_invalid(team);
  OK(bf_team_invalid(&team));
  check_invalid(team);
}

static void test_bad_splits(void) {
  bf_team *team = world, *column = world;
  REFUSED(bf_team_split_2d(world, 0, &team, &column), "x_range is 0");
  CHECK(team == NULL && column == NULL);
  REFUSED(bf_team_split_2d(world, 1, &team, rank == 0 ? NULL : &column), "the pointer for the result is null");
  REFUSED(bf_team_split_shared(world, rank == 0 ? NULL : &team), "the pointer for the result is null");
  REFUSED(bf_team_split_strided(world, 0, 1, ranks + 1, &team), "but the team has 0 to");
  REFUSED(bf_team_split(NULL, 0, 0, &team), "bf_team_split: the team is null.");
}

void test_splits(void) {
  test_nested_splits();
  test_other_teams();
  test_bad_splits();
}
