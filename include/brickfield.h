// The C interface of brickfield, for C99 and C++. `brickfield_mpi.h` adds teams from an `MPI_Comm`.
//
// Each call does what its namesake in `brickfield/*.hpp` does, and is collective if that is.
//
// - A call that can fail returns a `bf_status`, and `bf_last_error` then says why. No exception leaves the library.
// - A result of type `T**` is yours to destroy, and is null after a failure. One of type `const T**` is borrowed from
//   the first argument and lives as long as that does.
// - Objects keep what they need of each other, and may be destroyed in any order. Destroying never communicates, and
//   destroying null does nothing.
// - A struct that begins with `size` may grow in later versions. Start it with its init function.
// - Pointers must not be null, unless a comment says what null means or a list has no entries.
#ifndef BRICKFIELD_H
#define BRICKFIELD_H

#include "brickfield/c/basics.h"
#include "brickfield/c/collectives.h"
#include "brickfield/c/descriptor.h"
#include "brickfield/c/device.h"
#include "brickfield/c/field.h"
#include "brickfield/c/one_sided.h"
#include "brickfield/c/plan.h"
#include "brickfield/c/symmetric.h"
#include "brickfield/c/team.h"

#endif
