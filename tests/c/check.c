#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(int holds, const char* what, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nThe last error: %s\n", file, line, what, bf_last_error());
  exit(1);
}

int is_refusal(bf_status status, const char* text) { return status == BF_ERROR && strstr(bf_last_error(), text); }

int is_list(const bf_index* list, bf_index a, bf_index b, bf_index c) {
  return list[0] == a && list[1] == b && list[2] == c;
}
