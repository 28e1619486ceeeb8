# The C interface is part of the library itself.
target_sources(brickfield PRIVATE
  array.cpp brick.cpp collectives.cpp description.cpp descriptor.cpp descriptor_parameters.cpp device.cpp
  device_info.cpp fft.cpp field.cpp one_sided.cpp plan.cpp split.cpp status.cpp symmetric.cpp team.cpp type.cpp)
