// Collective operations on symmetric memory of one team and one kind of device. All ranks pass the same offsets, sizes
// and mode, which is not checked. No rank has to be ready beforehand, and there is no nonblocking form.
#ifndef BRICKFIELD_C_COLLECTIVES_H
#define BRICKFIELD_C_COLLECTIVES_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/one_sided.h"

/// `bf_team_barrier` for the memory's team. On a stream, no rank's stream goes on until all have come this far.
BF_API bf_status bf_barrier(const bf_symmetric* memory, const bf_when* when);

/// Copies the root's source to every rank, the root included. The two places may be the same.
BF_API bf_status bf_broadcast(bf_place to, bf_place from, bf_index bytes, int root, const bf_when* when);

/// Block `r` of each rank's target gets the `bytes` of rank `r`'s source.
BF_API bf_status bf_all_gather(bf_place to, bf_place from, bf_index bytes, const bf_when* when);

/// Block `r` of rank `s`'s target gets block `s` of rank `r`'s source. Blocks have `bytes`.
BF_API bf_status bf_all_to_all(bf_place to, bf_place from, bf_index bytes, const bf_when* when);

/// The bitwise ones need integers, and the minimum and maximum real numbers.
typedef int bf_reduction;
enum { BF_REDUCE_SUM, BF_REDUCE_PRODUCT, BF_REDUCE_MIN, BF_REDUCE_MAX, BF_REDUCE_AND, BF_REDUCE_OR, BF_REDUCE_XOR };

/// Combines `count` values of all ranks, one by one, and gives every rank the results. The two places may be the same.
BF_API bf_status bf_all_reduce(bf_place to, bf_place from, bf_index count, bf_type type, bf_reduction op,
                               const bf_when* when);
// NOLINTEND(modernize-*)

#endif
