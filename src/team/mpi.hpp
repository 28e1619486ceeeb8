#pragma once

// What the files of the MPI plug-in share. They are the only ones of the library that include MPI's header.

#include <mpi.h>

#include "team/transport.hpp"

namespace brickfield::mpi {

/// MPI counts are `int`s, so longer messages go in parts.
inline constexpr Index longest_message = Index{1} << 30;

void check(int status, const char* call);
bool is_finalised();

/// Throws an `Error` once MPI has been finalised.
void check_running();

std::unique_ptr<Window> make_window(MPI_Comm communicator, const std::vector<int>& nodes, std::uint64_t identity,
                                    void* memory, Index bytes);
void run_collective(MPI_Comm communicator, const Collective& call);

}  // namespace brickfield::mpi
