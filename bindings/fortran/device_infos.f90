!> What a device can do, and the geometry of kernel launches.
module brickfield_device_infos
  use, intrinsic :: iso_c_binding
  use brickfield_devices
  use brickfield_errors
  use brickfield_interop
  use brickfield_teams
  implicit none
  private
  public :: bf_nvidia, bf_amd, bf_version, bf_launch_limits, bf_cpu_info, bf_gpu_info, bf_device_info
  public :: bf_device_describe, bf_gpu_for, bf_decode_version, bf_cover, bf_check_launch

  integer, parameter :: bf_nvidia = 0, bf_amd = 1

  type, bind(c) :: bf_version
    integer(c_int) :: major, minor, patch
  end type

  type, bind(c) :: bf_launch_limits
    integer(c_int64_t) :: grid(3), block(3), threads_per_block, threads_per_axis
  end type

  type, bind(c) :: bf_cpu_info
    integer(c_int) :: cores, hardware_threads, usable_threads
    integer(c_int64_t) :: l1_bytes, l2_bytes, l3_bytes
  end type

  type, bind(c) :: bf_gpu_info
    integer(c_int) :: vendor, multiprocessors, warp_size, threads_per_multiprocessor, registers_per_block
    integer(c_int) :: core_clock_khz, memory_clock_khz, memory_bus_bits
    integer(c_int) :: is_integrated, maps_host_memory, has_fp64, has_clusters
    integer(c_int64_t) :: shared_bytes_per_block, shared_bytes_per_multiprocessor, l2_bytes
    type(bf_launch_limits) :: limits
    type(bf_version) :: driver_version, runtime_version
  end type

  !> The components of the other kind of device are zero or empty.
  type :: bf_device_info
    character(:), allocatable :: name, architecture, simd_target, uuid, pci_address
    integer(bf_index) :: memory_bytes
    type(bf_cpu_info) :: cpu
    type(bf_gpu_info) :: gpu
    integer, allocatable :: peers(:)
  end type

  type, bind(c) :: c_device_info
    integer(c_size_t) :: size
    character(kind=c_char) :: name(256), architecture(64), simd_target(16), uuid(64), pci_address(32)
    integer(c_int64_t) :: memory_bytes
    type(bf_cpu_info) :: cpu
    type(bf_gpu_info) :: gpu
    integer(c_int) :: peer_count, peers(255)
  end type

  interface bf_cover
    include "cover_names.inc"
  end interface

  interface bf_check_launch
    include "check_launch_names.inc"
  end interface

  interface
    integer(c_int) function c_describe(device, info, size) bind(c, name="bf_device_describe")
      import :: bf_device, c_device_info, c_int, c_size_t
      type(bf_device), value :: device
      type(c_device_info), intent(out) :: info
      integer(c_size_t), value :: size
    end function

    integer(c_int) function c_gpu_for(team, device) bind(c, name="bf_gpu_for")
      import :: bf_device, c_int, c_ptr
      type(c_ptr), value :: team
      type(bf_device), intent(out) :: device
    end function

    integer(c_int) function c_decode_version(vendor, code, version) bind(c, name="bf_decode_version")
      import :: bf_version, c_int
      integer(c_int), value :: vendor, code
      type(bf_version), intent(out) :: version
    end function

    integer(c_int) function c_cover(items, block, limits, grid) bind(c, name="bf_cover")
      import :: c_int, c_int64_t, c_ptr
      integer(c_int64_t), intent(in) :: items(3), block(3)
      type(c_ptr), value :: limits
      integer(c_int64_t), intent(out) :: grid(3)
    end function

    integer(c_int) function c_check_launch(grid, block, limits) bind(c, name="bf_check_launch")
      import :: c_int, c_int64_t, c_ptr
      integer(c_int64_t), intent(in) :: grid(3), block(3)
      type(c_ptr), value :: limits
    end function
  end interface

contains

  subroutine bf_device_describe(device, info, stat, errmsg)
    type(bf_device), intent(in) :: device
    type(bf_device_info), intent(out) :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_device_info) :: raw

    if (failed(c_describe(device, raw, c_sizeof(raw)), stat, errmsg)) return
    call take(raw%name, info%name)
    call take(raw%architecture, info%architecture)
    call take(raw%simd_target, info%simd_target)
    call take(raw%uuid, info%uuid)
    call take(raw%pci_address, info%pci_address)
    info%memory_bytes = raw%memory_bytes
    info%cpu = raw%cpu
    info%gpu = raw%gpu
    info%peers = raw%peers(:raw%peer_count)
  end subroutine

  subroutine take(letters, text)
    character(kind=c_char), intent(in) :: letters(:)
    character(:), allocatable, intent(out) :: text
    character(size(letters)) :: whole

    whole = transfer(letters, whole)
    text = whole(:index(whole, c_null_char) - 1)
  end subroutine

  !> A GPU for this rank. The ranks of a node get distinct ones as far as they can. Collective.
  subroutine bf_gpu_for(team, device, stat, errmsg)
    type(bf_team), intent(in) :: team
    type(bf_device), intent(out) :: device
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(c_gpu_for(team%handle, device), stat, errmsg)
  end subroutine

  subroutine bf_decode_version(vendor, code, version, stat, errmsg)
    integer, intent(in) :: vendor, code
    type(bf_version), intent(out) :: version
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(c_decode_version(vendor, code, version), stat, errmsg)
  end subroutine

  include "cover.inc"
  include "check_launch.inc"

  logical function too_many(dimensions, stat, errmsg)
    integer, intent(in) :: dimensions
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    too_many = dimensions > 3
    if (too_many) call fail("A launch has at most 3 dimensions.", stat, errmsg)
  end function

  function three(counts)
    integer(bf_index), intent(in) :: counts(:)
    integer(bf_index) :: three(3)

    three = 1
    three(:size(counts)) = counts
  end function

  type(c_ptr) function limits_at(limits)
    type(bf_launch_limits), intent(in), optional, target :: limits

    limits_at = c_null_ptr
    if (present(limits)) limits_at = c_loc(limits)
  end function
end module
