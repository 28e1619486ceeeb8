!> The types of elements and the kinds of transforms, numbered as in `brickfield.h`.
module brickfield_types
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_text
  implicit none
  private
  public :: bf_f32, bf_f64, bf_f16, bf_bf16, bf_c64, bf_c128, bf_c32, bf_bc32, bf_i32, bf_i64, bf_max_axes
  public :: bf_dft, bf_dct1, bf_dct2, bf_dct3, bf_dct4, bf_dst1, bf_dst2, bf_dst3, bf_dst4
  public :: bf_halfcomplex, bf_hartley, bf_none, bf_whole
  public :: bf_type_size, bf_type_name, bf_kind_name, real_of, complex_of

  integer, parameter :: bf_max_axes = 40

  enum, bind(c)
    enumerator :: bf_f32, bf_f64, bf_f16, bf_bf16, bf_c64, bf_c128, bf_c32, bf_bc32
    !> Only for symmetric memory.
    enumerator :: bf_i32 = 16, bf_i64
  end enum

  enum, bind(c)
    enumerator :: bf_dft, bf_dct1, bf_dct2, bf_dct3, bf_dct4, bf_dst1, bf_dst2, bf_dst3, bf_dst4
    enumerator :: bf_halfcomplex, bf_hartley, bf_none, bf_whole
  end enum

  interface
    pure type(c_ptr) function c_type_name(type) bind(c, name="bf_type_name")
      import :: c_int, c_ptr
      integer(c_int), value, intent(in) :: type
    end function

    pure type(c_ptr) function c_kind_name(kind) bind(c, name="bf_kind_name")
      import :: c_int, c_ptr
      integer(c_int), value, intent(in) :: kind
    end function

    integer(c_int) function c_type_size(type, bytes) bind(c, name="bf_type_size")
      import :: c_int, c_int64_t
      integer(c_int), value :: type
      integer(c_int64_t), intent(out) :: bytes
    end function
  end interface

contains

  !> The bytes in one element.
  integer(bf_index) function bf_type_size(type)
    integer, intent(in) :: type

    call report(c_type_size(type, bf_type_size))
  end function

  !> Callers work out a result's length themselves, and they do not link the C functions.
  pure integer function type_name_length(type)
    integer, intent(in) :: type

    type_name_length = int(strlen(c_type_name(type)))
  end function

  pure integer function kind_name_length(kind)
    integer, intent(in) :: kind

    kind_name_length = int(strlen(c_kind_name(kind)))
  end function

  function bf_type_name(type) result(name)
    integer, intent(in) :: type
    character(type_name_length(type)) :: name

    name = text_at(c_type_name(type))
  end function

  function bf_kind_name(kind) result(name)
    integer, intent(in) :: kind
    character(kind_name_length(kind)) :: name

    name = text_at(c_kind_name(kind))
  end function

  pure integer function real_of(type)
    integer, intent(in) :: type

    real_of = merge(type, modulo(type, bf_c64), type >= bf_i32)
  end function

  pure integer function complex_of(type)
    integer, intent(in) :: type

    complex_of = real_of(type) + bf_c64
  end function
end module
