// Replaces `malloc`, which C++'s `new` and Fortran's `allocate` call too.
#ifndef BRICKFIELD_TESTS_ALLOCATIONS_H
#define BRICKFIELD_TESTS_ALLOCATIONS_H

/// The calls that this thread has made.
long allocations(void);

/// While this is set, they fail.
extern int is_memory_spent;

#endif
