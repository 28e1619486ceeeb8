// Ordered sets of processes.
#ifndef BRICKFIELD_C_TEAM_H
#define BRICKFIELD_C_TEAM_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/device.h"

typedef struct bf_team bf_team;

/// This process alone. Needs no MPI.
BF_API bf_status bf_team_self(bf_team** team);

/// All processes that `mpirun` or `srun` started. Initialises MPI if the program has not. Collective.
BF_API bf_status bf_team_world(bf_team** team);

/// Those of the world that are on this node. The first call is collective over the world.
BF_API bf_status bf_team_shared(bf_team** team);

/// What a split gives the ranks that it leaves out. Its rank and size are -1, and its splits are invalid too.
BF_API bf_status bf_team_invalid(bf_team** team);

/// The processes of a communicator, given by its Fortran handle. `flavour` is "openmpi", "mpich", or null for the MPI
/// that the program is running. Collective.
BF_API bf_status bf_team_from_mpi_handle(const char* flavour, int handle, bf_team** team);

/// Another handle for the same team.
BF_API bf_status bf_team_copy(const bf_team* team, bf_team** copy);
BF_API void bf_team_destroy(bf_team* team);

BF_API bf_status bf_team_rank(const bf_team* team, int* rank);
BF_API bf_status bf_team_size(const bf_team* team, int* size);
BF_API bf_status bf_team_equal(const bf_team* team, const bf_team* other, int* equal);
BF_API bf_status bf_team_is_valid(const bf_team* team, int* valid);

// Splits are collective. Each gives every rank a team to destroy, which is invalid on those that are left out.

/// Member `i` is rank `start + i * stride` of `team`.
BF_API bf_status bf_team_split_strided(const bf_team* team, int start, int stride, int size, bf_team** child);

/// This rank's row and column, with the ranks in rows of `x_range`.
BF_API bf_status bf_team_split_2d(const bf_team* team, int x_range, bf_team** row, bf_team** column);

/// The ranks that give the same colour, in the order of their keys. A negative colour gives the invalid team.
BF_API bf_status bf_team_split(const bf_team* team, int colour, int key, bf_team** child);

/// The ranks that are on this node.
BF_API bf_status bf_team_split_shared(const bf_team* team, bf_team** child);

/// The team that it was split from; otherwise the invalid team.
BF_API bf_status bf_team_parent(const bf_team* team, bf_team** parent);

/// The ranks `start + i * stride` of another team, for `i < size`.
typedef struct bf_triplet {
  int start, stride, size;
} bf_triplet;

/// Where its members are in the parent and in the world. All zeros if it has no such triplet.
BF_API bf_status bf_team_in_parent(const bf_team* team, bf_triplet* triplet);
BF_API bf_status bf_team_in_world(const bf_team* team, bf_triplet* triplet);

/// The same as lists, which are borrowed from the team.
BF_API bf_status bf_team_parent_ranks(const bf_team* team, int* count, const int** ranks);
BF_API bf_status bf_team_world_ranks(const bf_team* team, int* count, const int** ranks);

/// The rank that a member of `team` has in `other`; -1 unless it is a member of both.
BF_API bf_status bf_team_translate(const bf_team* team, int rank, const bf_team* other, int* translated);

/// This process's earlier puts and atomics on the team's symmetric memory reach each rank before its later ones.
BF_API bf_status bf_team_fence(const bf_team* team);

/// Completes them, and nonblocking gets.
BF_API bf_status bf_team_quiet(const bf_team* team);

/// `bf_team_quiet`, and then waits until every member has called it. Collective.
BF_API bf_status bf_team_barrier(const bf_team* team);

/// Fills `all` with every member's value, in rank order. All give the same number of bytes. Collective.
BF_API bf_status bf_team_all_gather(const bf_team* team, const void* value, size_t bytes, void* all);

/// Fails on all members if any gives a message rather than null, with that of the lowest such rank. Collective.
BF_API bf_status bf_team_agree(const bf_team* team, const char* failure);

/// A GPU for this rank. The ranks of a node get distinct ones as far as they can. Collective.
BF_API bf_status bf_gpu_for(const bf_team* team, bf_device* device);
// NOLINTEND(modernize-*)

#endif
