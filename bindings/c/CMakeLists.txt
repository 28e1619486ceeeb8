# The C interface is part of the library itself.
target_sources(brickfield PRIVATE
  array.cpp brick.cpp description.cpp descriptor.cpp descriptor_parameters.cpp device.cpp device_info.cpp
  fft.cpp field.cpp plan.cpp status.cpp team.cpp type.cpp)
