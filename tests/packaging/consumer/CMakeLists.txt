# A user's project in one language, which builds one of the examples against an installed brickfield.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES ${LANGUAGE})

find_package(brickfield ${WANTED_VERSION} REQUIRED)
find_package(MPI REQUIRED)

add_executable(app ${SOURCE})
target_link_libraries(app PRIVATE ${LIBRARY} MPI::MPI_${LANGUAGE} m)
