!> Distributed fast Fourier transforms. Axes are in Fortran's order, and bounds are inclusive and count from 1.
module brickfield
  use brickfield_arrays, only: bf_array
  use brickfield_atomics
  use brickfield_bricks, only: bf_brick
  use brickfield_buffers, only: bf_buffer
  use brickfield_collectives
  use brickfield_descriptions, only: bf_description, bf_workspace
  use brickfield_descriptors
  use brickfield_device_infos
  use brickfield_devices
  use brickfield_errors, only: bf_success, bf_error, bf_out_of_memory, bf_internal_error
  use brickfield_ffts, only: bf_fft
  use brickfield_fields, only: bf_field
  use brickfield_interop, only: bf_index
  use brickfield_moves
  use brickfield_places, only: bf_place
  use brickfield_plans, only: bf_plan
  use brickfield_symmetrics, only: bf_symmetric
  use brickfield_teams, only: bf_team, bf_triplet
  use brickfield_transforms, only: bf_work_area
  use brickfield_types
  implicit none
  private :: real_of, complex_of
end module
