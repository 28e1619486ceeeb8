!> Types, devices and teams.
module machine_tests
  use checks
  implicit none

contains

  subroutine test_machine()
    call test_names()
    call test_devices(bf_devices(), bf_simd_targets(), bf_why_no_gpu())
    call test_device_info()
    call test_teams()
  end subroutine

  subroutine test_names()
    integer, parameter :: types(*) = [bf_f32, bf_f64, bf_f16, bf_bf16, bf_c64, bf_c128, bf_c32, bf_bc32]
    integer, parameter :: kinds(*) = [bf_dft, bf_dct1, bf_dct2, bf_dct3, bf_dct4, bf_dst1, bf_dst2, bf_dst3, bf_dst4, &
                                      bf_halfcomplex, bf_hartley, bf_none, bf_whole]
    character(:), allocatable :: names
    integer :: i

    names = ""
    do i = 1, size(types)
      names = names//bf_type_name(types(i))//" "
    end do
    do i = 1, size(kinds)
      names = names//bf_kind_name(kinds(i))//" "
    end do
    call check(names == "f32 f64 f16 bf16 c64 c128 c32 bc32 "// &
               "dft dct1 dct2 dct3 dct4 dst1 dst2 dst3 dst4 halfcomplex hartley none whole", names)
    call check(all([(bf_type_size(types(i)), i=1, size(types))] == [4, 8, 2, 2, 8, 16, 4, 4]), "sizes of types")
  end subroutine

  subroutine test_devices(devices, targets, reason)
    type(bf_device), intent(in) :: devices(:)
    character(*), intent(in) :: targets(:), reason

    call check(devices(1) == bf_host .and. bf_host /= bf_pinned .and. bf_gpu() /= bf_gpu(1), "comparing devices")
    call check(size(devices) > 1 .eqv. bf_gpu_available(), "the list of GPUs")
    call check(reason == "" .eqv. size(devices) > 1, "the reason for no GPU")
    call check(targets(size(targets)) == "baseline", "SIMD targets")
    call check(bf_device_name(bf_gpu(3)) == "gpu 3", "the name of a GPU")
    call check(bf_device_name(bf_pinned) == "pinned", "the name of pinned memory")
  end subroutine

  subroutine test_device_info()
    type(bf_device_info) :: info
    type(bf_device) :: own
    type(bf_version) :: version
    integer(bf_index) :: grid(3)

    call bf_device_describe(bf_host, info)
    call check(info%name /= "" .and. index(info%name, achar(0)) == 0 .and. info%memory_bytes > 0, "the host's name")
    call check(any(bf_simd_targets() == info%simd_target) .and. size(info%peers) == 0, "the host's SIMD target")
    call check(info%cpu%usable_threads > 0 .and. info%gpu%warp_size == 0, "the host's threads")
    call bf_device_describe(bf_gpu(999), info, stat, errmsg)
    call check_refused(trim(merge("999   ", "no GPU", bf_gpu_available())))
    call bf_gpu_for(world, own, stat, errmsg)
    call check(stat == bf_success .eqv. bf_gpu_available(), "a GPU for this rank")
    if (stat == bf_success) then
      call bf_device_describe(own, info)
      call check(info%gpu%limits%threads_per_block == 1024 .and. info%uuid /= "", "a GPU's limits")
    end if

    call bf_decode_version(bf_nvidia, 12040, version)
    call check(version%major == 12 .and. version%minor == 4, "a version")
    call bf_cover([100, 16], [32, 8], grid)
    call check(all(grid == [4, 2, 1]), "covering items")
    call bf_check_launch(grid, [32, 8], bf_launch_limits([4, 2, 1], [32, 8, 1], 255, 128), stat, errmsg)
    call check_refused("255")
    call bf_cover([1, 1, 1, 1], [32], grid, stat=stat, errmsg=errmsg)
    call check_refused("at most 3 dimensions")
  end subroutine

  subroutine test_teams()
    type(bf_team) :: self, copy
    integer(bf_index), allocatable :: numbers(:, :)
    real(dp), allocatable :: reals(:, :)
    integer :: r

    call self%create_self()
    call world%copy(copy)
    call check(self%rank == 0 .and. self%size == 1, "a process alone")
    call check(copy == world, "a copy is the same team")
    call check((self == world) .eqv. world%size == 1, "self is the world only on one rank")
    call copy%barrier()
    call copy%all_gather([7_bf_index, 10_bf_index * world%rank], numbers)
    call copy%all_gather([0.5_dp * world%rank], reals)
    do r = 0, world%size - 1
      call check(all(numbers(:, r) == [7, 10 * r]) .and. is_exactly(reals(1, r), 0.5_dp * r), "all_gather")
    end do
    stat = 99
    call copy%agree("  ", stat)
    call check(stat == bf_success, "agreeing")
    call copy%agree(merge("No brick file.", "              ", world%rank == world%size - 1), stat, errmsg)
    call check(errmsg == "No brick file.", "the caller's own message has no key")
    call check_refused("No brick file.")
    call copy%destroy()
    call self%destroy()
  end subroutine
end module
