!> Transforms of one 3-D sample by their defining sums.
module reference
  use checks
  implicit none

  integer, parameter :: n(3) = [6, 4, 5]
  integer, parameter :: dfts(3) = bf_dft, nothing(3) = bf_none

contains

  !> Small whole numbers, which every type holds exactly.
  pure complex(dp) function sample(j, is_real)
    integer, intent(in) :: j(3)
    logical, intent(in) :: is_real
    integer :: mixed

    mixed = j(1)**2 * 3 + j(2) * 5 + j(3) * (j(3) + j(1)) * 7 + j(2) * j(3)
    sample = cmplx(mod(mixed, 11) - 5, merge(0, mod(mixed, 7) - 3, is_real), dp)
  end function

  !> `j` and `k` count from 0.
  elemental complex(dp) function weight(kind, j, k, length)
    integer, intent(in) :: kind, j, k, length
    real(dp), parameter :: pi = acos(-1.0_dp)

    select case (kind)
    case (bf_dft)
      weight = exp(cmplx(0, -2 * pi * mod(j * k, length) / length, dp))
    case (bf_dct2)
      weight = 2 * cos(pi * (j + 0.5_dp) * k / length)
    case (bf_dst1)
      weight = 2 * sin(pi * (j + 1) * (k + 1) / (length + 1))
    case default
      weight = merge(1, 0, j == k)
    end select
  end function

  !> A brick's part of the sample, transformed along each axis as `kinds` says.
  function part(brick, kinds, is_real) result(values)
    type(bf_brick), intent(in) :: brick
    integer, intent(in) :: kinds(3)
    logical, intent(in) :: is_real
    complex(dp), allocatable :: values(:, :, :)
    integer :: lo(3), hi(3), i, j, k, a, b, c

    lo = int(brick%lower)
    hi = int(brick%upper)
    allocate (values(lo(1):hi(1), lo(2):hi(2), lo(3):hi(3)))
    values = 0
    do concurrent (i=lo(1):hi(1), j=lo(2):hi(2), k=lo(3):hi(3))
      values(i, j, k) = sum([(((sample([a, b, c], is_real) * product(weight(kinds, [a, b, c] - 1, [i, j, k] - 1, n)), &
                                a=1, n(1)), b=1, n(2)), c=1, n(3))])
    end do
  end function

  logical function is_near(found, expected, tolerance)
    complex(dp), intent(in) :: found(:, :, :), expected(:, :, :)
    real(dp), intent(in), optional :: tolerance
    real(dp) :: bound

    bound = 1e-13_dp
    if (present(tolerance)) bound = tolerance
    is_near = all(shape(found) == shape(expected))
    if (is_near) is_near = all(abs(found - expected) <= bound * maxval(abs(expected)))
  end function

  elemental complex(dp) function as_complex(value)
    real(dp), intent(in) :: value

    as_complex = value
  end function
end module
