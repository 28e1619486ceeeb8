#include <dlfcn.h>

#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

template <bool is_open_mpi>
struct MpiHandle {
  int value;
};

/// Calls `MPI_Initialized` or `MPI_Finalized` of the program's MPI. False if it has none.
bool mpi_says(const char* question) {
  int answer = 0;
  if (void* function = dlsym(RTLD_DEFAULT, question)) reinterpret_cast<int (*)(int*)>(function)(&answer);
  return answer != 0;
}

/// For callers who have no `mpi.h` to tell them, as in Fortran.
const char* running_flavour() {
  if (!mpi_says("MPI_Initialized") || mpi_says("MPI_Finalized"))
    throw Error("Team: MPI is not running. Make teams between MPI_Init and MPI_Finalize.");
  return dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") != nullptr ? "openmpi" : "mpich";
}

}  // namespace

template <bool is_open_mpi>
struct brickfield::CommunicatorTraits<MpiHandle<is_open_mpi>> {
  static constexpr const char* flavour = is_open_mpi ? "openmpi" : "mpich";
  static int handle(MpiHandle<is_open_mpi> communicator) { return communicator.value; }
};

bf_status bf_team_self(bf_team** team) { return create(__func__, team, Team::self); }

bf_status bf_team_invalid(bf_team** team) { return create(__func__, team, Team::invalid); }

bf_status bf_team_world(bf_team** team) {
  const char* const call = __func__;
  return create(call, team, [&] {
    Team world = Team::world();
    read_together(call, world, [&] { required(team, result_name); });
    return world;
  });
}

bf_status bf_team_shared(bf_team** team) { return create(__func__, team, Team::shared); }

bf_status bf_team_from_mpi_handle(const char* flavour, int handle, bf_team** team) {
  const char* const call = __func__;
  return create(call, team, [&] {
    const std::string_view name = flavour != nullptr ? flavour : running_flavour();
    if (name != "openmpi" && name != "mpich")
      throw BadArgument(fmt::format(R"(the flavour is "{}"; give "openmpi", "mpich" or null.)", name));
    Team made = name == "openmpi" ? Team(MpiHandle<true>{handle}) : Team(MpiHandle<false>{handle});
    read_together(call, made, [&] { required(team, result_name); });
    return made;
  });
}

bf_status bf_team_copy(const bf_team* team, bf_team** copy) {
  return create(__func__, copy, [&] { return object(team); });
}

void bf_team_destroy(bf_team* team) { destroy(team); }

bf_status bf_team_rank(const bf_team* team, int* rank) { return get(__func__, team, rank, &Team::rank); }

bf_status bf_team_size(const bf_team* team, int* size) { return get(__func__, team, size, &Team::size); }

bf_status bf_team_equal(const bf_team* team, const bf_team* other, int* equal) {
  return get(__func__, team, equal, [&](const Team& own) { return own == object(other, "the other team"); });
}

bf_status bf_team_is_valid(const bf_team* team, int* valid) { return get(__func__, team, valid, &Team::is_valid); }

bf_status bf_team_fence(const bf_team* team) {
  return guarded(__func__, [&] { object(team).fence(); });
}

bf_status bf_team_quiet(const bf_team* team) {
  return guarded(__func__, [&] { object(team).quiet(); });
}

bf_status bf_team_barrier(const bf_team* team) {
  return guarded(__func__, [&] { object(team).barrier(); });
}

bf_status bf_team_all_gather(const bf_team* team, const void* value, size_t bytes, void* all) {
  const char* const call = __func__;
  return guarded(call, [&] {
    read_together(call, object(team), [&] {
      if (bytes > 0 && (value == nullptr || all == nullptr)) refuse_null(value == nullptr ? "value" : result_name);
    });
    const std::vector<std::string> values = object(team).all_gather_bytes({static_cast<const char*>(value), bytes});
    for (std::size_t rank = 0; rank < values.size(); ++rank) {
      if (values[rank].size() == values[0].size()) continue;
      throw BadArgument(
          fmt::format("rank 0 gives {} bytes, but rank {} gives {}.", values[0].size(), rank, values[rank].size()));
    }
    for (std::size_t rank = 0; rank < values.size(); ++rank)
      values[rank].copy(static_cast<char*>(all) + rank * bytes, bytes);
  });
}

bf_status bf_team_agree(const bf_team* team, const char* failure) {
  return guarded(__func__, [&] {
    object(team).agree([&] {
      if (failure != nullptr) throw Error(failure);
    });
  });
}
