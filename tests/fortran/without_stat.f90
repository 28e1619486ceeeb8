! An error has to stop the program, with its message.
program without_stat
  use brickfield
  implicit none
  type(bf_field) :: field

  call field%create_slabs([4, 4], axis=3)
end program
