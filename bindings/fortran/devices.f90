!> Where memory lies, and what this machine offers.
module brickfield_devices
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_text
  implicit none
  private
  public :: bf_device, bf_host, bf_pinned, bf_gpu, operator(==), operator(/=)
  public :: bf_devices, bf_device_name, bf_gpu_available, bf_why_no_gpu, bf_simd_targets

  type, bind(c) :: bf_device
    integer(c_int) :: kind = 0
    integer(c_int) :: index = 0
  end type

  type(bf_device), parameter :: bf_host = bf_device(0, 0), bf_pinned = bf_device(1, 0)
  integer, parameter :: name_length = 16

  interface operator(==)
    module procedure is_same
  end interface

  interface operator(/=)
    module procedure is_other
  end interface

  interface
    integer(c_int) function c_devices(count, entries) bind(c, name="bf_devices")
      import :: c_int, c_ptr
      integer(c_int), intent(out) :: count
      type(c_ptr), intent(out) :: entries
    end function

    integer(c_int) function c_simd_targets(count, entries) bind(c, name="bf_simd_targets")
      import :: c_int, c_ptr
      integer(c_int), intent(out) :: count
      type(c_ptr), intent(out) :: entries
    end function

    integer(c_int) function c_gpu_available() bind(c, name="bf_gpu_available")
      import :: c_int
    end function

    integer(c_int) function c_why_no_gpu(reason) bind(c, name="bf_why_no_gpu")
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: reason
    end function

    integer(c_int) function c_device_name(device, name, size) bind(c, name="bf_device_name")
      import :: bf_device, c_char, c_int, c_size_t
      type(bf_device), value :: device
      character(kind=c_char), intent(out) :: name(*)
      integer(c_size_t), value :: size
    end function
  end interface

contains

  !> GPUs are numbered from 0, as by the vendor's runtime.
  pure type(bf_device) function bf_gpu(number)
    integer, intent(in), optional :: number

    bf_gpu = bf_device(2, 0)
    if (present(number)) bf_gpu%index = number
  end function

  elemental logical function is_same(a, b)
    type(bf_device), intent(in) :: a, b

    is_same = a%kind == b%kind .and. a%index == b%index
  end function

  elemental logical function is_other(a, b)
    type(bf_device), intent(in) :: a, b

    is_other = .not. is_same(a, b)
  end function

  !> The host, then each GPU that this process can use.
  function bf_devices() result(devices)
    type(bf_device), allocatable :: devices(:)
    type(bf_device), pointer :: list(:)
    type(c_ptr) :: address
    integer(c_int) :: count

    call report(c_devices(count, address))
    call c_f_pointer(address, list, [count])
    allocate (devices, source=list)
  end function

  !> "host", "pinned" or "gpu 0", padded with blanks.
  function bf_device_name(device) result(name)
    type(bf_device), intent(in) :: device
    character(name_length) :: name

    call report(c_device_name(device, name, len(name, c_size_t)))
    name(index(name, c_null_char):) = ""
  end function

  logical function bf_gpu_available()
    bf_gpu_available = c_gpu_available() /= 0
  end function

  !> Empty if a GPU is available.
  function bf_why_no_gpu() result(reason)
    character(:), allocatable :: reason
    type(c_ptr) :: address

    call report(c_why_no_gpu(address))
    reason = text_at(address)
  end function

  !> The instruction sets that CPU passes can use here, best first, padded with blanks.
  function bf_simd_targets() result(names)
    character(name_length), allocatable :: names(:)
    type(c_ptr), pointer :: list(:)
    type(c_ptr) :: address
    integer(c_int) :: count, i

    call report(c_simd_targets(count, address))
    call c_f_pointer(address, list, [count])
    allocate (names(count))
    do i = 1, count
      names(i) = text_at(list(i))
    end do
  end function
end module
