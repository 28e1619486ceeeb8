!> Arguments that are components of an array of structures, such as `axes%n`, or sections with a stride.
module section_tests
  use checks
  implicit none
  private
  public :: test_sections

  type :: axis
    integer :: n, ghost, first
    integer(bf_index) :: long_n, long_ghost, long_first
  end type

  type :: cell
    integer :: id
    real(dp) :: u
    complex(dp) :: mode
  end type

  type(axis) :: a(3)

contains

  subroutine test_sections()
    a = [axis(8, 1, -1, 9, 3, 2), axis(6, 2, 0, 7, 0, 4), axis(4, 0, 3, 5, 1, -2)]
    call test_brick_lists()
    call test_field_lists()
    call test_descriptor_lists()
    call test_launch_lists()
    call test_data()
  end subroutine

  subroutine test_brick_lists()
    type(bf_brick) :: b

    b = bf_brick(a%first, a%n, a%ghost, a(2)%n, a%long_ghost, a(3:1:-1)%ghost)
    call check(all(b%lower == [-1, 0, 3] .and. b%upper == [8, 6, 4]), "bounds from components")
    call check(all(b%strides == [1, 2, 0]) .and. b%offset == 6, "strides and offset from components")
    call check(all(b%ghosts_lower == [3, 0, 1] .and. b%ghosts_upper == [0, 2, 1]), "ghosts from components")
    b = bf_brick(a%long_first, a%long_n)
    call check(all(b%lower == [2, 4, -2] .and. b%upper == [9, 7, 5]), "bounds from long components")
    call check(b%position(a%n) == 1 + 6 + 2 * 8 + 6 * 32, "a position from components")
    call check(b%position(a%long_n) == 8 * 4 * 8, "a position from long components")
  end subroutine

  subroutine test_field_lists()
    type(bf_field) :: field
    type(bf_brick) :: bricks(1)
    integer(bf_index), allocatable :: absent(:)

    call field%create_whole(a%n, ghosts=a%ghost, origin=a%first)
    call expect([8, 6, 4], [1, 2, 0], [-1, 0, 3], "whole")
    call field%create_whole(a%long_n, ghosts=absent, origin=a%first)
    call expect([9, 7, 5], [0, 0, 0], [-1, 0, 3], "whole, with an absent list")
    call field%create_slabs(a%long_n, ghosts=a%ghost, origin=a%long_first)
    call expect([9, 7, 5], [1, 2, 0], [2, 4, -2], "slabs")
    call field%create_pencils(a(3:1:-1)%n, ghosts=a%long_ghost, origin=a%long_first)
    call expect([4, 6, 8], [3, 0, 1], [2, 4, -2], "pencils")
    bricks(1) = bf_brick([2, 4, -2], [9, 9, 1])
    call field%create(a%n, bricks, origin=a%long_first)
    call expect([8, 6, 4], [0, 0, 0], [2, 4, -2], "own bricks")

  contains

    subroutine expect(shape, ghosts, origin, what)
      integer, intent(in) :: shape(3), ghosts(3), origin(3)
      character(*), intent(in) :: what

      call check(all(field%shape == shape .and. field%origin == origin .and. field%bricks(1)%ghosts_lower == ghosts), &
                 "from components: "//what)
      call field%destroy()
    end subroutine
  end subroutine

  subroutine test_descriptor_lists()
    type(bf_descriptor) :: descriptor
    integer(bf_index), allocatable :: lengths(:), forward(:), backward(:)
    integer(bf_index) :: count

    call descriptor%create(bf_f64, bf_complex, a(::2)%long_n)
    call descriptor%get(lengths=lengths)
    call check(all(lengths == [9, 5]), "lengths from long components")
    call descriptor%destroy()
    call descriptor%create(bf_f64, bf_complex, a(2:)%n)
    call descriptor%set(a(2)%long_n, a%n, a%long_n)
    call descriptor%get(lengths=lengths, number_of_transforms=count, forward_strides=forward, backward_strides=backward)
    call check(all(lengths == [6, 4]) .and. count == 7, "lengths and a count from components")
    call check(all(forward == [8, 6, 4] .and. backward == [9, 7, 5]), "a descriptor's strides from components")
    call descriptor%destroy()
  end subroutine

  subroutine test_launch_lists()
    integer(bf_index) :: grid(3)

    call bf_cover(a%long_n, a(3:1:-1)%n, grid)
    call check(all(grid == [3, 2, 1]), "covering components")
    call bf_check_launch(a%long_n, a%n, bf_launch_limits([9, 7, 5], [8, 6, 4], 191, 128), stat, errmsg)
    call check_refused("a block of 8 x 6 x 4")
  end subroutine

  subroutine test_data()
    type(cell), target :: cells(4)
    type(bf_field) :: line
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    type(bf_symmetric) :: box
    real(dp) :: gaps(8)

    cells%id = [5, 6, 7, 8]
    cells%u = [1, 2, 3, 4]
    cells%mode = 9
    call line%create_whole([4])
    fft = bf_fft(line, type=bf_f64)
    call fft%commit(plan)
    call plan%forward(cells%u, cells(:3)%mode)
    call check(all(abs(cells%mode - [(10, 0), (-2, 2), (-2, 0), (9, 0)]) < 1e-14_dp), "a transform of components")
    gaps = 0
    call plan%backward(cells(:3)%mode, gaps(::2))
    call check(all(abs(gaps - [4, 0, 8, 0, 12, 0, 16, 0]) < 1e-14_dp), "a transform into a strided section")
    call box%create(line%team, bf_i32, 4)
    call bf_put(box%at(1), cells%id, 0)
    call line%team%quiet()
    call bf_get(cells(4:1:-1)%id, box%at(1), 0)
    call check(all(cells%id == [8, 7, 6, 5] .and. nint(cells%u) == [1, 2, 3, 4]), "moves of components")
    call box%destroy()
    call plan%destroy()
    call line%destroy()
  end subroutine
end module
