#ifndef BRICKFIELD_TESTS_TESTS_H
#define BRICKFIELD_TESTS_TESTS_H

#include "check.h"

/// All ranks, and this one's place among them.
extern bf_team* world;
extern int rank, ranks;

void test_arrays(bf_device device);
void test_descriptors(void);
void test_errors(void);
void test_ffts(void);
void test_fields(void);
void test_machine(void);
void test_one_sided(bf_device where);
void test_splits(void);

#endif
