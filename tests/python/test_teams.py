"""Splits, against lists of world ranks. Every rank runs these tests."""

import brickfield as bf
import pytest

WORLD = bf.Team.world()
RANK, SIZE = WORLD.rank, WORLD.size


def assert_has(team, members):
    if RANK not in members:
        assert team is None
        return
    assert (team.rank, team.size, team.world_ranks) == (members.index(RANK), len(members), members)
    assert team.all_gather(RANK) == members
    assert [team.translate(i, WORLD) for i in range(-1, team.size + 1)] == [None, *members, None]
    assert [WORLD.translate(i, team) for i in range(SIZE)] == [
        members.index(i) if i in members else None for i in range(SIZE)
    ]


@pytest.mark.parametrize("stride", [1, 2, -1, -2])
def test_strided(stride):
    for start in range(SIZE):
        members = list(range(SIZE))[start::stride]
        team = WORLD.split_strided(start, stride, len(members))
        assert_has(team, members)
        if team is None:
            assert WORLD.translate(0, team) is None
            continue
        assert (team.parent, team.parent_ranks) == (WORLD, members)
        if len(members) > 1:
            assert team.in_parent == team.in_world == (start, stride, len(members))
        assert_has(team.split_strided(team.size - 1, -1, team.size), members[::-1])


def test_rows_and_columns():
    row, column = WORLD.split_2d(2)
    assert_has(row, [i for i in range(SIZE) if i // 2 == RANK // 2])
    assert_has(column, [i for i in range(SIZE) if i % 2 == RANK % 2])


def test_by_colour_and_by_node():
    team = WORLD.split(RANK % 2, key=-RANK)
    assert_has(team, [i for i in reversed(range(SIZE)) if i % 2 == RANK % 2])
    assert team.in_parent is team.in_world is WORLD.parent is None
    assert_has(WORLD.split(7 if RANK else None), list(range(1, SIZE)))
    assert WORLD.split(-1) is None
    assert_has(WORLD.split_shared(), list(range(SIZE)))
    assert_has(bf.Team.shared(), list(range(SIZE)))


def test_bad_splits_raise_on_every_rank():
    with pytest.raises(bf.Error, match=f"name rank {SIZE}, but"):
        WORLD.split_strided(0, 1, SIZE + 1)
    with pytest.raises(bf.Error, match="x_range is 0"):
        WORLD.split_2d(0)
