module team_tests
  use checks
  implicit none

contains

  subroutine test_splits()
    call test_nested_splits()
    call test_other_teams()
  end subroutine

  logical function is_triplet(ranks, expected)
    type(bf_triplet), intent(in) :: ranks
    integer, intent(in) :: expected(3)

    is_triplet = all([ranks%start, ranks%stride, ranks%size] == expected)
  end function

  !> The members have to be those ranks of the world, or the team invalid if this rank is not among them. Destroys it.
  subroutine check_members(team, members)
    type(bf_team), intent(inout) :: team
    integer, intent(in) :: members(:)
    integer(bf_index), allocatable :: sent(:, :)
    integer :: i

    if (any(members == world%rank)) then
      call check(team%is_valid() .and. team%size == size(members), "a team's size")
      call team%all_gather([int(world%rank, bf_index)], sent)
      call check(all(sent(1, :) == members) .and. members(team%rank + 1) == world%rank, "a team's members")
      call check(all(team%world_ranks() == members), "world_ranks")
      call check(all([(team%translate(i, world), i=0, team%size)] == [members, -1]), "translate")
    else
      call check(.not. team%is_valid() .and. team%rank == -1 .and. team%size == -1, "an invalid team")
      call check(size(team%parent_ranks()) == 0, "an invalid team's members")
      call team%barrier(stat, errmsg)
      call check_refused("the team is invalid")
    end if
    call team%destroy()
    call check(.not. team%is_valid(), "a destroyed team")
  end subroutine

  !> Every other rank of the reversed world.
  subroutine test_nested_splits()
    type(bf_team) :: reversed, some, parent
    integer :: last, count, i

    last = world%size - 1
    count = last / 2 + 1
    call world%split_strided(last, -1, world%size, reversed)
    call reversed%split_strided(0, 2, count, some)
    if (some%is_valid()) then
      call some%parent(parent)
      call check(parent == reversed, "parent")
      call check(is_triplet(some%in_parent(), [0, 2, count]), "in_parent")
      call check(is_triplet(some%in_world(), [last, merge(-2, 1, count > 1), count]), "in_world")
      call check(all(some%parent_ranks() == [(i, i=0, last, 2)]), "parent_ranks")
      call parent%destroy()
    end if
    call check_members(some, [(i, i=last, 0, -2)])
    call check_members(reversed, [(i, i=last, 0, -1)])
  end subroutine

  subroutine test_other_teams()
    type(bf_team) :: team, column, missing
    integer :: everyone(world%size), i

    everyone = [(i, i=0, world%size - 1)]
    call world%split_2d(2, team, column)
    call check_members(team, pack(everyone, everyone / 2 == world%rank / 2))
    call check_members(column, pack(everyone, mod(everyone, 2) == mod(world%rank, 2)))
    call world%split(merge(-1, 7, world%rank == 0), -world%rank, team)
    call check(is_triplet(team%in_parent(), [0, 0, 0]), "a split by colour has no triplet")
    call check_members(team, everyone(world%size:2:-1))
    call world%split_shared(team)
    call check_members(team, everyone)
    call team%create_shared()
    call check_members(team, everyone)
    call world%parent(team)
    call check_members(team, everyone(:0))
    call team%create_invalid()
    call check_members(team, everyone(:0))

    call world%split_2d(0, team, column, stat, errmsg)
    call check_refused("x_range is 0")
    call world%split_strided(0, 1, world%size + 1, team, stat, errmsg)
    call check_refused("but the team has 0 to")
    call missing%split(0, 0, team, stat, errmsg)
    call check_refused("the team is null")
  end subroutine
end module
