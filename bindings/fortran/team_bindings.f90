!> The C functions behind `bf_team`.
module brickfield_team_bindings
  use, intrinsic :: iso_c_binding
  implicit none

  !> The ranks `start + i * stride` of another team, for `i` from 0 to `size - 1`.
  type, bind(c) :: bf_triplet
    integer(c_int) :: start, stride, size
  end type

  interface
    integer(c_int) function bf_team_self(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_world(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_rank(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_team_size(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_team_copy(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    subroutine bf_team_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine

    integer(c_int) function bf_team_from_mpi_handle(flavour, handle, team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: flavour
      integer(c_int), value :: handle
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_equal(team, other, equal) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team, other
      integer(c_int), intent(out) :: equal
    end function

    integer(c_int) function bf_team_barrier(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
    end function

    integer(c_int) function bf_team_all_gather(team, value, bytes, all) bind(c)
      import :: c_int, c_int64_t, c_ptr, c_size_t
      type(c_ptr), value :: team
      integer(c_int64_t), intent(in) :: value(*)
      integer(c_size_t), value :: bytes
      integer(c_int64_t), intent(out) :: all(*)
    end function

    integer(c_int) function bf_team_agree(team, failure) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team, failure
    end function

    integer(c_int) function bf_team_shared(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_invalid(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_fence(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
    end function

    integer(c_int) function bf_team_quiet(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
    end function

    integer(c_int) function bf_team_split_strided(team, start, stride, size, child) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      integer(c_int), value :: start, stride, size
      type(c_ptr), intent(out) :: child
    end function

    integer(c_int) function bf_team_split_2d(team, x_range, row, column) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      integer(c_int), value :: x_range
      type(c_ptr), intent(out) :: row, column
    end function

    integer(c_int) function bf_team_split(team, colour, key, child) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      integer(c_int), value :: colour, key
      type(c_ptr), intent(out) :: child
    end function

    integer(c_int) function bf_team_split_shared(team, child) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      type(c_ptr), intent(out) :: child
    end function

    integer(c_int) function bf_team_parent(team, parent) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      type(c_ptr), intent(out) :: parent
    end function

    integer(c_int) function bf_team_in_parent(team, triplet) bind(c)
      import :: bf_triplet, c_int, c_ptr
      type(c_ptr), value :: team
      type(bf_triplet), intent(out) :: triplet
    end function

    integer(c_int) function bf_team_in_world(team, triplet) bind(c)
      import :: bf_triplet, c_int, c_ptr
      type(c_ptr), value :: team
      type(bf_triplet), intent(out) :: triplet
    end function

    integer(c_int) function bf_team_parent_ranks(team, count, ranks) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      integer(c_int), intent(out) :: count
      type(c_ptr), intent(out) :: ranks
    end function

    integer(c_int) function bf_team_world_ranks(team, count, ranks) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
      integer(c_int), intent(out) :: count
      type(c_ptr), intent(out) :: ranks
    end function

    integer(c_int) function bf_team_translate(team, rank, other, translated) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team, other
      integer(c_int), value :: rank
      integer(c_int), intent(out) :: translated
    end function
  end interface
end module
