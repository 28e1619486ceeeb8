!> Checks Fortran's arrays against one side of a transform. Nothing is allocated unless there is a problem.
module brickfield_operands
  use, intrinsic :: iso_c_binding
  use brickfield_bricks
  use brickfield_buffers
  use brickfield_interop
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: operand, describe_operand, forget_operand, is_out_of_place, take_buffers

  !> What a brick asks of an array.
  type :: demand
    integer(bf_index) :: bytes = 0
    !> The elements that lie below the start of the buffer.
    integer(bf_index) :: below = 0
    !> The shape of the array that is laid out as the brick is, whose last extent may be larger. Rank 0 if none is.
    integer :: rank = 0
    integer(bf_index) :: extents(bf_max_axes) = 0
  end type

  type :: operand
    !> The number of buffers.
    integer :: count = 0
    character(16), private :: name = ""
    !> The type of a buffer's elements, which is real if the data is planar.
    integer, private :: type = 0, planes = 1
    logical, private :: in_place = .false.
    type(demand), allocatable, private :: bricks(:)
  end type

contains

  subroutine describe_operand(side, name, bricks, type, planar, arrays, in_place)
    type(operand), intent(out) :: side
    character(*), intent(in) :: name
    type(bf_brick), intent(in) :: bricks(:)
    integer, intent(in) :: type, arrays
    logical, intent(in) :: planar, in_place
    integer :: i

    side%name = name
    side%type = merge(real_of(type), type, planar)
    side%planes = merge(1, 2, side%type == type)
    side%count = arrays * side%planes * size(bricks)
    side%in_place = in_place
    allocate (side%bricks(size(bricks)))
    do i = 1, size(bricks)
      if (bricks(i)%size() == 0) cycle
      side%bricks(i)%bytes = bricks(i)%buffer_size() * bf_type_size(side%type)
      side%bricks(i)%below = -bricks(i)%offset - sum(min(0_bf_index, (bricks(i)%shape() - 1) * bricks(i)%strides))
      call find_extents(bricks(i), side%bricks(i))
    end do
  end subroutine

  !> Leaves all checks to the C interface.
  elemental subroutine forget_operand(side)
    type(operand), intent(inout) :: side

    side%count = 0
    if (allocated(side%bricks)) deallocate (side%bricks)
  end subroutine

  !> An array has the brick's layout if each stride, in rising order, is a multiple of the one before.
  subroutine find_extents(brick, asked)
    type(bf_brick), intent(in) :: brick
    type(demand), intent(inout) :: asked
    integer(bf_index) :: steps(size(brick%strides) + 1), spans(size(brick%strides))
    logical :: is_left(size(brick%strides))
    integer :: axis, i, n

    n = size(brick%strides)
    is_left = .true.
    do i = 1, n
      axis = minloc(abs(brick%strides), 1, is_left)
      is_left(axis) = .false.
      steps(i) = abs(brick%strides(axis))
      spans(i) = brick%upper(axis) - brick%lower(axis) + 1
    end do
    if (n == 0) return
    if (steps(1) /= 1) return
    steps(n + 1) = (brick%buffer_size() + steps(n) - 1) / steps(n) * steps(n)
    if (all(modulo(steps(2:), steps(:n)) == 0 .and. steps(2:) / steps(:n) >= spans)) then
      asked%rank = n
      asked%extents(:n) = steps(2:) / steps(:n)
    end if
  end subroutine

  pure logical function is_out_of_place(side)
    type(operand), intent(in) :: side

    is_out_of_place = allocated(side%bricks) .and. .not. side%in_place
  end function

  !> Checks the buffers of `side` and lists their addresses. The C interface refuses a wrong number of them.
  subroutine take_buffers(side, other, buffers, addresses, count, problem)
    type(operand), intent(in) :: side, other
    type(bf_buffer), intent(in) :: buffers(:)
    type(c_ptr), intent(out) :: addresses(*)
    integer, intent(out) :: count
    character(:), allocatable, intent(inout) :: problem
    integer :: i

    count = size(buffers)
    do i = 1, count
      addresses(i) = buffers(i)%address
    end do
    if (allocated(problem) .or. .not. allocated(side%bricks)) return
    if (count == side%count) then
      do i = 1, count
        call check_buffer(side, other, buffers(i), i, problem)
        if (allocated(problem)) return
      end do
    else if (count == 1 .and. side%count == 0) then
      count = 0
    else if (count == 1 .and. size(side%bricks) == 1 .and. buffers(1)%type /= bare_address) then
      count = side%count
      call take_stack(side, other, buffers(1), addresses, problem)
    end if
  end subroutine

  !> One array holds all buffers of a lone brick, one after another along its last dimensions.
  subroutine take_stack(side, other, stack, addresses, problem)
    type(operand), intent(in) :: side, other
    type(bf_buffer), intent(in) :: stack
    type(c_ptr), intent(out) :: addresses(side%count)
    character(:), allocatable, intent(inout) :: problem
    type(bf_buffer) :: layer
    integer(bf_index) :: layers
    integer :: i

    layer = stack
    layers = 1
    do while (layer%rank > 1 .and. layers < side%count .and. stack%bytes > 0)
      layers = layers * layer%extents(layer%rank)
      layer%rank = layer%rank - 1
    end do
    if (layers /= side%count .and. side%bricks(1)%bytes > 0) then
      problem = "the "//trim(side%name)//" needs "//show(side%count)//" buffers, but the last dimensions of its "// &
                "array, whose shape is "//show(stack%extents(:stack%rank))//", do not count them."
      return
    end if
    layer%bytes = stack%bytes / side%count
    call check_buffer(side, other, layer, 1, problem)
    do i = 1, side%count
      addresses(i) = transfer(transfer(stack%address, 0_c_intptr_t) + (i - 1) * layer%bytes, c_null_ptr)
    end do
  end subroutine

  subroutine check_buffer(side, other, buffer, number, problem)
    type(operand), intent(in) :: side, other
    type(bf_buffer), intent(in) :: buffer
    integer, intent(in) :: number
    character(:), allocatable, intent(inout) :: problem
    logical :: suits

    if (buffer%type == bare_address) return
    associate (asked => side%bricks(brick_of(side, number)))
      suits = has_type(side, buffer) .and. has_shape(side, buffer, number)
      ! In place, one array stands for both sides.
      if (side%in_place .and. .not. suits) suits = has_type(other, buffer) .and. has_shape(other, buffer, number)
      if (.not. suits .or. buffer%bytes < asked%bytes .or. asked%below > 0) then
        call explain(side, other, buffer, number, suits, problem)
      end if
    end associate
  end subroutine

  subroutine explain(side, other, buffer, number, suits, problem)
    type(operand), intent(in) :: side, other
    type(bf_buffer), intent(in) :: buffer
    integer, intent(in) :: number
    logical, intent(in) :: suits
    character(:), allocatable, intent(inout) :: problem
    integer(bf_index) :: element

    ! In place, an array of the other side's type has to have that side's shape.
    if (.not. (suits .or. has_type(side, buffer)) .and. side%in_place .and. has_type(other, buffer)) then
      call explain_shape(other, buffer, number, problem)
    else if (.not. (suits .or. has_type(side, buffer))) then
      problem = "16-bit integers"
      if (buffer%type /= bf_bits16) problem = bf_type_name(buffer%type)
      problem = " holds "//problem//", but has to hold "//bf_type_name(side%type)//"."
    else if (.not. suits) then
      call explain_shape(side, buffer, number, problem)
    else
      associate (asked => side%bricks(brick_of(side, number)))
        element = bf_type_size(merge(bf_f16, buffer%type, buffer%type == bf_bits16))
        problem = " has "//show(buffer%bytes / element)//" elements, but needs "// &
                  show((asked%bytes + element - 1) / element)//", ghosts and padding included."
        if (asked%below > 0) problem = " would be reached "//show(asked%below)//" elements below its start; "// &
                                       "raise the offset."
      end associate
    end if
    problem = trim(side%name)//" buffer "//show(number)//problem
  end subroutine

  subroutine explain_shape(side, buffer, number, problem)
    type(operand), intent(in) :: side
    type(bf_buffer), intent(in) :: buffer
    integer, intent(in) :: number
    character(:), allocatable, intent(inout) :: problem

    problem = " has the shape "//show(buffer%extents(:buffer%rank))//", but the "//trim(side%name)//" is "// &
              "stored as "//show(side%bricks(brick_of(side, number))%extents(:buffer%rank))// &
              ", ghosts and padding included."
  end subroutine

  pure integer function brick_of(side, number)
    type(operand), intent(in) :: side
    integer, intent(in) :: number

    brick_of = 1
    if (size(side%bricks) > 1) brick_of = modulo((number - 1) / side%planes, size(side%bricks)) + 1
  end function

  pure logical function has_type(side, buffer)
    type(operand), intent(in) :: side
    type(bf_buffer), intent(in) :: buffer

    has_type = buffer%type == side%type
    if (buffer%type == bf_bits16) has_type = real_of(side%type) == bf_f16 .or. real_of(side%type) == bf_bf16
  end function

  !> An array of another rank than the brick, or with two integers to an element, is only a sequence.
  pure logical function has_shape(side, buffer, number)
    type(operand), intent(in) :: side
    type(bf_buffer), intent(in) :: buffer
    integer, intent(in) :: number

    has_shape = .true.
    if (size(side%bricks) == 0 .or. (buffer%type == bf_bits16 .and. side%type /= real_of(side%type))) return
    associate (asked => side%bricks(brick_of(side, number)))
      if (asked%rank == buffer%rank) has_shape = is_laid_out_as(buffer%extents, asked%extents(:asked%rank))
    end associate
  end function

  !> Neither extents of 1 nor the last of the others move an element.
  pure logical function is_laid_out_as(given, asked)
    integer(bf_index), intent(in) :: asked(:), given(size(asked))
    integer(bf_index) :: pending
    integer :: i, next

    is_laid_out_as = .false.
    pending = 1
    next = 0
    do i = 1, size(asked)
      if (asked(i) == 1) cycle
      if (pending > 1) then
        do
          next = next + 1
          if (next > size(given)) return
          if (given(next) /= 1) exit
        end do
        if (given(next) /= pending) return
      end if
      pending = asked(i)
    end do
    is_laid_out_as = .true.
  end function
end module
