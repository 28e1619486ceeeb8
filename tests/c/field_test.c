#include "reference.h"
#include "tests.h"

static void test_bricks(void) {
  const bf_index lower[] = {1, 2, 3}, upper[] = {3, 5, 7}, below[] = {0, 1, 2}, above[] = {1, 0, 0};
  const bf_index index[] = {2, 3, 5}, strides[] = {1, -2, 6}, offset = 10;
  bf_brick brick = {.dimensions = 3, .lower = lower, .upper = upper, .ghosts_lower = below, .ghosts_upper = above};
  bf_index answer;
  OK(bf_brick_size(&brick, &answer));
  CHECK(answer == 2 * 3 * 4);
  OK(bf_brick_buffer_size(&brick, &answer));
  CHECK(answer == 3 * 4 * 6);
  OK(bf_brick_position(&brick, index, &answer));
  CHECK(answer == 1 * 24 + 2 * 6 + 4);
  brick.strides = strides;
  brick.offset = &offset;
  OK(bf_brick_position(&brick, index, &answer));
  CHECK(answer == 10 + 1 - 2 + 12);
}

static void test_slabs(void) {
  const bf_index extents[] = {4, 6, 5}, ghosts[] = {0, 1, 2}, origin[] = {-2, 10, 0};
  bf_storage stored;
  OK(bf_storage_init(&stored, sizeof stored));
  stored.ghosts = ghosts;
  stored.origin = origin;
  stored.planar = 1;
  stored.device.kind = BF_PINNED;
  bf_field *original, *field;
  OK(bf_field_slabs(world, 3, extents, 1, &stored, &original));
  OK(bf_field_copy(original, &field));
  bf_field_destroy(original);

  int answer;
  const bf_index* list;
  const bf_team* team;
  OK(bf_field_dimensions(field, &answer));
  OK(bf_field_shape(field, &list));
  CHECK(answer == 3 && is_list(list, 4, 6, 5));
  OK(bf_field_origin(field, &list));
  CHECK(is_list(list, -2, 10, 0));
  OK(bf_field_is_planar(field, &answer));
  CHECK(answer);
  OK(bf_field_has_replicas(field, &answer));
  CHECK(!answer);
  OK(bf_field_team(field, &team));
  OK(bf_team_equal(team, world, &answer));
  CHECK(answer);

  const int share = 6 / ranks;
  bf_brick brick;
  OK(bf_field_brick(field, 0, &brick));
  CHECK(is_list(brick.lower, -2, 10 + share * rank, 0) && is_list(brick.upper, 2, 10 + share * (rank + 1), 5));
  CHECK(is_list(brick.strides, (share + 2) * 9, 9, 1) && *brick.offset == 9 + 2);
  CHECK(is_list(brick.ghosts_lower, 0, 1, 2) && is_list(brick.ghosts_upper, 0, 1, 2) && brick.device.kind == BF_PINNED);
  REFUSED(bf_field_brick(field, 1, &brick), "bf_field_brick: there is no brick 1; this process has 1.");
  bf_field_destroy(field);
}

static void test_pencils_and_whole(void) {
  const bf_index extents[] = {6, 6, 6};
  const int axes[] = {2, 0}, grid[] = {ranks, 1}, share = 6 / ranks;
  bf_field* field;
  bf_brick brick;
  OK(bf_field_pencils(world, 3, extents, axes, grid, NULL, &field));
  OK(bf_field_brick(field, 0, &brick));
  CHECK(is_list(brick.lower, 0, 0, share * rank) && is_list(brick.upper, 6, 6, share * (rank + 1)));
  bf_field_destroy(field);

  OK(bf_field_pencils(world, 3, extents, NULL, NULL, NULL, &field));
  OK(bf_field_brick(field, 0, &brick));
  CHECK(is_list(brick.lower, 0, share * rank, 0));
  bf_field_destroy(field);

  int count;
  OK(bf_field_whole(world, 3, extents, NULL, &field));
  OK(bf_field_brick_count(field, &count));
  CHECK(count == (rank == 0));
  bf_field_destroy(field);
}

static void test_origin_of_own_bricks(void) {
  const bf_index origin[] = {-1, 7, 2}, upper[] = {4, 11, 8}, *found;
  const bf_brick brick = {.dimensions = 3, .lower = origin, .upper = upper};
  bf_field_options options;
  OK(bf_field_options_init(&options, sizeof options));
  options.origin = origin;
  bf_field* field;
  OK(bf_field_create(world, 3, shape, rank == 0, &brick, &options, &field));
  OK(bf_field_origin(field, &found));
  CHECK(is_list(found, -1, 7, 2));
  bf_field_destroy(field);
}

void test_fields(void) {
  test_bricks();
  test_slabs();
  test_pencils_and_whole();
  test_origin_of_own_bricks();
}
