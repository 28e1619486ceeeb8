!> The C functions of a descriptor.
module brickfield_descriptor_bindings
  use, intrinsic :: iso_c_binding
  use brickfield_devices, only: bf_device
  use brickfield_interop
  implicit none

  abstract interface
    integer(c_int) function c_set_strides(descriptor, count, strides) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: count
      integer(c_int64_t), intent(in) :: strides(*)
    end function
  end interface

  interface
    integer(c_int) function bf_descriptor_precision(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_domain(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_dimension(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_placement(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_complex_storage(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_workspace_placement(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_threads(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_is_committed(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_number_of_transforms(handle, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: handle
      integer(c_int64_t), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_forward_distance(handle, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: handle
      integer(c_int64_t), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_backward_distance(handle, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: handle
      integer(c_int64_t), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_workspace_external_bytes(handle, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: handle
      integer(c_int64_t), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_forward_scale(handle, value) bind(c)
      import :: c_int, c_double, c_ptr
      type(c_ptr), value :: handle
      real(c_double), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_backward_scale(handle, value) bind(c)
      import :: c_int, c_double, c_ptr
      type(c_ptr), value :: handle
      real(c_double), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_copy(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_lengths(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_forward_strides(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_backward_strides(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_stream(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_descriptor_set_placement(descriptor, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: value
    end function

    integer(c_int) function bf_descriptor_set_complex_storage(descriptor, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: value
    end function

    integer(c_int) function bf_descriptor_set_workspace_placement(descriptor, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: value
    end function

    integer(c_int) function bf_descriptor_set_threads(descriptor, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: value
    end function

    integer(c_int) function bf_descriptor_set_number_of_transforms(descriptor, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int64_t), value :: value
    end function

    integer(c_int) function bf_descriptor_set_forward_distance(descriptor, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int64_t), value :: value
    end function

    integer(c_int) function bf_descriptor_set_backward_distance(descriptor, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int64_t), value :: value
    end function

    integer(c_int) function bf_descriptor_set_forward_scale(descriptor, value) bind(c)
      import :: c_double, c_int, c_ptr
      type(c_ptr), value :: descriptor
      real(c_double), value :: value
    end function

    integer(c_int) function bf_descriptor_set_backward_scale(descriptor, value) bind(c)
      import :: c_double, c_int, c_ptr
      type(c_ptr), value :: descriptor
      real(c_double), value :: value
    end function

    integer(c_int) function bf_descriptor_set_forward_strides(descriptor, count, strides) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: count
      integer(c_int64_t), intent(in) :: strides(*)
    end function

    integer(c_int) function bf_descriptor_set_backward_strides(descriptor, count, strides) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: count
      integer(c_int64_t), intent(in) :: strides(*)
    end function

    integer(c_int) function bf_descriptor_compute_forward(descriptor, input, output) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input, output
    end function

    integer(c_int) function bf_descriptor_compute_backward(descriptor, input, output) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input, output
    end function

    integer(c_int) function bf_descriptor_compute_forward_planar(descriptor, input_re, input_im, output_re, output_im) &
      bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input_re, input_im, output_re, output_im
    end function

    integer(c_int) function bf_descriptor_compute_backward_planar(descriptor, input_re, input_im, output_re, &
                                                                  output_im) &
      bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input_re, input_im, output_re, output_im
    end function

    subroutine bf_descriptor_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine

    integer(c_int) function bf_descriptor_create(precision, domain, dimension, lengths, descriptor) bind(c)
      import :: c_int, c_int64_t, c_ptr
      integer(c_int), value :: precision, domain, dimension
      integer(c_int64_t), intent(in) :: lengths(*)
      type(c_ptr), intent(out) :: descriptor
    end function

    integer(c_int) function bf_descriptor_device(descriptor, device) bind(c)
      import :: bf_device, c_int, c_ptr
      type(c_ptr), value :: descriptor
      type(bf_device), intent(out) :: device
    end function

    integer(c_int) function bf_descriptor_set_device(descriptor, device) bind(c)
      import :: bf_device, c_int, c_ptr
      type(c_ptr), value :: descriptor
      type(bf_device), value :: device
    end function

    integer(c_int) function bf_descriptor_commit(descriptor, stream) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, stream
    end function

    integer(c_int) function bf_descriptor_set_workspace(descriptor, memory, bytes) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor, memory
      integer(c_int64_t), value :: bytes
    end function
  end interface
end module
