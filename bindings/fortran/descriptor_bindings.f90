!> The C functions of a descriptor.
module brickfield_descriptor_bindings
  use, intrinsic :: iso_c_binding
  use brickfield_devices, only: bf_device
  use brickfield_interop
  implicit none

  abstract interface
    integer(c_int) function c_set_int(descriptor, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: value
    end function

    integer(c_int) function c_set_index(descriptor, value) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int64_t), value :: value
    end function

    integer(c_int) function c_set_double(descriptor, value) bind(c)
      import :: c_double, c_int, c_ptr
      type(c_ptr), value :: descriptor
      real(c_double), value :: value
    end function

    integer(c_int) function c_set_strides(descriptor, count, strides) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: descriptor
      integer(c_int), value :: count
      integer(c_int64_t), intent(in) :: strides(*)
    end function

    integer(c_int) function c_compute(descriptor, input, output) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input, output
    end function

    integer(c_int) function c_compute_planar(descriptor, input_re, input_im, output_re, output_im) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: descriptor, input_re, input_im, output_re, output_im
    end function
  end interface

  procedure(c_get_int), bind(c) :: bf_descriptor_precision, bf_descriptor_domain, bf_descriptor_dimension, &
    bf_descriptor_placement, bf_descriptor_complex_storage, bf_descriptor_workspace_placement, bf_descriptor_threads, &
    bf_descriptor_is_committed
  procedure(c_get_index), bind(c) :: bf_descriptor_number_of_transforms, bf_descriptor_forward_distance, &
    bf_descriptor_backward_distance, bf_descriptor_workspace_external_bytes
  procedure(c_get_double), bind(c) :: bf_descriptor_forward_scale, bf_descriptor_backward_scale
  procedure(c_get_pointer), bind(c) :: bf_descriptor_copy, bf_descriptor_lengths, bf_descriptor_forward_strides, &
    bf_descriptor_backward_strides, bf_descriptor_stream
  procedure(c_set_int), bind(c) :: bf_descriptor_set_placement, bf_descriptor_set_complex_storage, &
    bf_descriptor_set_workspace_placement, bf_descriptor_set_threads
  procedure(c_set_index), bind(c) :: bf_descriptor_set_number_of_transforms, bf_descriptor_set_forward_distance, &
    bf_descriptor_set_backward_distance
  procedure(c_set_double), bind(c) :: bf_descriptor_set_forward_scale, bf_descriptor_set_backward_scale
  procedure(c_set_strides), bind(c) :: bf_descriptor_set_forward_strides, bf_descriptor_set_backward_strides
  procedure(c_compute), bind(c) :: bf_descriptor_compute_forward, bf_descriptor_compute_backward
  procedure(c_compute_planar), bind(c) :: bf_descriptor_compute_forward_planar, bf_descriptor_compute_backward_planar
  procedure(c_destroy), bind(c) :: bf_descriptor_destroy

  interface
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
