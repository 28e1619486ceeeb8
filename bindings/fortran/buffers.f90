!> The address of an array of any rank, with what is known of its type and shape.
module brickfield_buffers
  use, intrinsic :: iso_c_binding
  use brickfield_interop
  use brickfield_types
  implicit none
  private
  public :: bf_buffer, bf_bits16, bare_address

  !> Types of buffers besides those of elements: 16-bit numbers held in integers, and a `c_ptr`, which is not checked.
  integer, parameter :: bf_bits16 = -1, bare_address = -2

  !> `bf_buffer(x)` refers to a scalar or contiguous array that is a target or a pointer, or to each `c_ptr` in `x`.
  type :: bf_buffer
    type(c_ptr) :: address = c_null_ptr
    integer :: type = bare_address, rank = 0
    integer(bf_index) :: bytes = 0, extents(15) = 0
  end type

  interface bf_buffer
    module procedure buffer_at
    include "buffer_names.inc"
  end interface

contains

  elemental type(bf_buffer) function buffer_at(address) result(buffer)
    type(c_ptr), value :: address

    buffer%address = address
  end function

  include "buffer.inc"
end module
