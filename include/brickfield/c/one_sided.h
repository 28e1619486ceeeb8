// Operations on another rank's symmetric memory, or on this rank's. Each checks its arguments on this rank alone.
// The local buffer of a put or get is host memory or, for symmetric memory on a GPU, also memory of that GPU.
#ifndef BRICKFIELD_C_ONE_SIDED_H
#define BRICKFIELD_C_ONE_SIDED_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/symmetric.h"

/// So many bytes into each rank's part, as in `(bf_place){inbox, 64}`.
typedef struct bf_place {
  const bf_symmetric* memory;
  bf_index offset;
} bf_place;

enum {
  BF_NOW,          ///< On return, the source of a put may be used again, and the data of a get is there.
  BF_NONBLOCKING,  ///< Neither holds before `bf_team_quiet`.
  BF_ON_STREAM     ///< Between the earlier and the later work of `stream`. Only for memory on a GPU.
};

/// When an operation takes place. A null pointer to one is `BF_NOW`.
typedef struct bf_when {
  int mode;
  bf_stream stream;
} bf_when;

/// `count` runs of `bytes`, whose starts are so many bytes apart in the symmetric memory and in the local buffer.
typedef struct bf_runs {
  bf_index count, bytes, remote_stride, local_stride;
} bf_runs;

/// Puts arrive in any order, and have arrived only after `bf_team_quiet` or a barrier.
BF_API bf_status bf_put(bf_place to, const void* from, bf_index bytes, int rank, const bf_when* when);
BF_API bf_status bf_put_runs(bf_place to, const void* from, bf_runs runs, int rank, const bf_when* when);
BF_API bf_status bf_get(void* to, bf_place from, bf_index bytes, int rank, const bf_when* when);
BF_API bf_status bf_get_runs(void* to, bf_place from, bf_runs runs, int rank, const bf_when* when);

typedef int bf_signal_op;
enum { BF_SIGNAL_SET, BF_SIGNAL_ADD };

/// A put, and then an update of a 64-bit variable on the same rank. A rank that sees the update sees the data.
BF_API bf_status bf_put_signal(bf_place to, const void* from, bf_index bytes, bf_place signal, uint64_t value,
                               bf_signal_op op, int rank, const bf_when* when);

/// `BF_F32` and `BF_F64` have only the first three; the others need integers.
typedef int bf_atomic_op;
enum {
  BF_ATOMIC_FETCH,
  BF_ATOMIC_SET,
  BF_ATOMIC_SWAP,
  BF_ATOMIC_COMPARE_SWAP,
  BF_ATOMIC_ADD,
  BF_ATOMIC_AND,
  BF_ATOMIC_OR,
  BF_ATOMIC_XOR
};

/// The pointers are to values of `type`. `value` may be null for a fetch, and `expected` for all but a compare and
/// swap. Unless `old` is null, the call waits and stores the value from before there; it cannot then be on a stream.
BF_API bf_status bf_atomic(bf_place variable, bf_type type, bf_atomic_op op, const void* value, const void* expected,
                           void* old, int rank, const bf_when* when);

typedef int bf_compare;
enum { BF_EQUAL, BF_NOT_EQUAL, BF_GREATER, BF_GREATER_EQUAL, BF_LESS, BF_LESS_EQUAL };

/// Whether an integer variable of this rank stands to `*value` as `compare` says.
BF_API bf_status bf_poll(bf_place variable, bf_type type, bf_compare compare, const void* value, int* holds);

/// Waits until it does, or makes a stream wait. What was put before a signal is then visible.
BF_API bf_status bf_wait_until(bf_place variable, bf_type type, bf_compare compare, const void* value,
                               const bf_when* when);
// NOLINTEND(modernize-*)

#endif
