#pragma once

#include "brickfield/one_sided.hpp"

// Collective operations on symmetric memory of one team and one kind of device. All ranks pass the same offsets, sizes
// and `When::Mode`, and each checks them against every rank's part, so all throw the same `Error` or none does.
// No rank has to be ready beforehand, but other ranks' puts into a source need a barrier first. On return, or in the
// stream's order, this rank may use both its buffers again; other ranks may after a barrier.
namespace brickfield {

/// `Team::barrier` for the memory's team, or with `on_stream` its form for a GPU: no rank's stream goes on until all
/// have come this far, and their earlier puts on those streams have arrived.
BRICKFIELD_API void barrier(const Symmetric& memory, When when = {});

/// Copies the root's source to every rank, the root included. The two places may be the same.
BRICKFIELD_API void broadcast(Place to, Place from, Index bytes, int root, When when = {});

/// Block `r` of each rank's target gets the `bytes` of rank `r`'s source.
BRICKFIELD_API void all_gather(Place to, Place from, Index bytes, When when = {});

/// Block `r` of rank `s`'s target gets block `s` of rank `r`'s source. Blocks have `bytes`.
BRICKFIELD_API void all_to_all(Place to, Place from, Index bytes, When when = {});

/// Combines `count` values of all ranks, one by one, and gives every rank the results. The two places may be the same.
BRICKFIELD_API void all_reduce(Place to, Place from, Index count, Scalar type, Reduction op, When when = {});

template <class T>
void all_reduce(Place to, Place from, Index count, Reduction op, When when = {}) {
  all_reduce(to, from, count, scalar_of<T>(), op, when);
}

}  // namespace brickfield
