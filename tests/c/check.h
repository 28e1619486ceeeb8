// Checks that end the program at the first failure, so that no rank is left waiting.
#ifndef BRICKFIELD_TESTS_CHECK_H
#define BRICKFIELD_TESTS_CHECK_H

// First, to show that it needs no other header.
#include <brickfield.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) check((call) == BF_SUCCESS, #call, __FILE__, __LINE__)
/// The call has to fail with a message that contains `text`.
#define REFUSED(call, text) check(is_refusal((call), (text)), #call, __FILE__, __LINE__)
#define COUNT(list) ((int)(sizeof(list) / sizeof *(list)))

void check(int holds, const char* what, const char* file, int line);
int is_refusal(bf_status status, const char* text);

/// Whether a list starts with these three values.
int is_list(const bf_index* list, bf_index a, bf_index b, bf_index c);

#endif
