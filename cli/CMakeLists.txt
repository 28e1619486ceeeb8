add_executable(brickfield_cli
  array_files.cpp
  device_properties.cpp
  devices_command.cpp
  fft_command.cpp
  fft_request.cpp
  main.cpp
  signals.cpp)
set_target_properties(brickfield_cli PROPERTIES OUTPUT_NAME brickfield)
target_compile_definitions(brickfield_cli PRIVATE BRICKFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(brickfield_cli PRIVATE brickfield brickfield_io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
brickfield_install_binary(brickfield_cli ${CMAKE_INSTALL_BINDIR})
