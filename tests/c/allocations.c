#include "allocations.h"

#include <stddef.h>

void* __libc_malloc(size_t bytes);

static __thread long count;
int is_memory_spent;

long allocations(void) { return count; }

void* malloc(size_t bytes) {
  ++count;
  return is_memory_spent ? NULL : __libc_malloc(bytes);
}
