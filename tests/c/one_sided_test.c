#include <stdlib.h>
#include <string.h>

#include "tests.h"

static bf_symmetric* memory;
static bf_device device;
static int left, right;

static bf_place at(bf_index offset) { return (bf_place){memory, offset}; }

/// Only the host's memory can be read without the library.
static void read_own(void* to, bf_index offset, bf_index bytes) {
  void* data;
  OK(bf_symmetric_data(memory, &data));
  if (device.kind == BF_GPU) {
    OK(bf_get(to, at(offset), bytes, rank, NULL));
  } else {
    memcpy(to, (char*)data + offset, bytes);
  }
}

static void test_memory(void) {
  const bf_team* team;
  bf_device where;
  bf_index bytes;
  void *data, *own, *other;
  int equal;
  OK(bf_symmetric_team(memory, &team));
  OK(bf_team_equal(team, world, &equal));
  OK(bf_symmetric_device(memory, &where));
  OK(bf_symmetric_bytes(memory, right, &bytes));
  CHECK(equal && where.kind == device.kind && bytes == 1024 + 8 * right);
  OK(bf_symmetric_data(memory, &data));
  OK(bf_symmetric_peer(memory, rank, &own));
  OK(bf_symmetric_peer(memory, right, &other));
  const char* transport = getenv("BRICKFIELD_TRANSPORT");
  const int is_direct = ranks == 1 || !transport || strcmp(transport, "messages") != 0;
  CHECK(data && own == data && (other != NULL) == is_direct && (other == own) == (ranks == 1));

  bf_kernel_handle handle;
  const bf_status status = bf_symmetric_kernel_handle(memory, 0, &handle);
  if (device.kind == BF_GPU && is_direct) {
    CHECK(status == BF_SUCCESS && handle.peers && handle.rank == rank && handle.size == ranks);
  } else {
    REFUSED(status, device.kind == BF_GPU ? "cannot reach" : "kernels need it on a GPU");
  }
}

static void test_moves(void) {
  const bf_when nonblocking = {BF_NONBLOCKING, NULL};
  const bf_index mine[6] = {10 + rank, 20 + rank, 30 + rank, 40 + rank, 50 + rank, 60 + rank};
  bf_index found[8] = {0};
  OK(bf_put(at(8), mine + 5, 8, right, NULL));
  OK(bf_team_fence(world));
  OK(bf_put(at(8), mine, 16, right, NULL));
  OK(bf_put_runs(at(32), mine, (bf_runs){2, 8, 16, 24}, right, &nonblocking));
  OK(bf_barrier(memory, NULL));
  read_own(found, 0, 56);
  CHECK(is_list(found, 0, 10 + left, 20 + left) && is_list(found + 4, 10 + left, 0, 40 + left));

  memset(found, 0, sizeof found);
  OK(bf_get(found, at(8), 24, right, NULL));
  CHECK(is_list(found, 10 + rank, 20 + rank, 0));
  OK(bf_get_runs(found + 4, at(16), (bf_runs){2, 8, 32, 16}, right, &nonblocking));
  OK(bf_team_quiet(world));
  CHECK(is_list(found + 4, 20 + rank, 0, 40 + rank));
}

static void test_signals(void) {
  const double mine = rank + 0.5;
  double found;
  const uint64_t five = 5, total = 2 * (uint64_t)ranks;
  OK(bf_put_signal(at(64), &mine, 8, at(72), 5, BF_SIGNAL_SET, right, NULL));
  OK(bf_put_signal(at(0), NULL, 0, at(80), 2, BF_SIGNAL_ADD, 0, NULL));
  OK(bf_wait_until(at(72), BF_U64, BF_EQUAL, &five, NULL));
  read_own(&found, 64, 8);
  CHECK(found == left + 0.5);
  if (rank == 0) OK(bf_wait_until(at(80), BF_U64, BF_GREATER_EQUAL, &total, NULL));

  const bf_compare compares[] = {BF_EQUAL, BF_NOT_EQUAL, BF_GREATER, BF_GREATER_EQUAL, BF_LESS, BF_LESS_EQUAL};
  for (int64_t value = 4; value <= 6; ++value) {
    const int expected[] = {5 == value, 5 != value, 5 > value, 5 >= value, 5 < value, 5 <= value};
    for (int i = 0, holds; i < COUNT(compares); ++i) {
      OK(bf_poll(at(72), BF_I64, compares[i], &value, &holds));
      CHECK(holds == expected[i]);
    }
  }
  // All bits set is below zero only with a sign.
  const bf_type types[] = {BF_I32, BF_I64, BF_U32, BF_U64};
  for (int i = 0, holds; i < COUNT(types); ++i) {
    OK(bf_poll(at(88), types[i], BF_GREATER, &(int64_t){-1}, &holds));
    CHECK(holds == (i < 2));
  }
}

static void test_atomics(void) {
  const struct {
    bf_atomic_op op;
    int32_t value, expected, before;
  } steps[] = {{BF_ATOMIC_SET, 12, 0, 0},          {BF_ATOMIC_ADD, -2, 0, 12},
               {BF_ATOMIC_AND, 6, 0, 10},          {BF_ATOMIC_OR, 3, 0, 2},
               {BF_ATOMIC_XOR, 6, 0, 3},           {BF_ATOMIC_SWAP, -7, 0, 5},
               {BF_ATOMIC_COMPARE_SWAP, 1, 0, -7}, {BF_ATOMIC_COMPARE_SWAP, 9, -7, -7},
               {BF_ATOMIC_FETCH, 0, 0, 9}};
  for (int i = 0; i < COUNT(steps); ++i) {
    int32_t old;
    OK(bf_atomic(at(100), BF_I32, steps[i].op, &steps[i].value, &steps[i].expected, &old, right, NULL));
    CHECK(old == steps[i].before);
  }
  double real;
  int64_t count;
  OK(bf_atomic(at(104), BF_F64, BF_ATOMIC_SET, &(double){2.5}, NULL, NULL, right, NULL));
  for (int i = 0; i < 50; ++i) OK(bf_atomic(at(112), BF_I64, BF_ATOMIC_ADD, &(int64_t){1}, NULL, NULL, 0, NULL));
  OK(bf_team_barrier(world));
  OK(bf_atomic(at(112), BF_I64, BF_ATOMIC_FETCH, NULL, NULL, &count, 0, NULL));
  read_own(&real, 104, 8);
  CHECK(count == 50 * (int64_t)ranks && real == 2.5);
}

static void test_collectives(void) {
  int32_t mine[16], found[16];
  for (int i = 0; i < 16; ++i) mine[i] = 100 * rank + i;
  OK(bf_put(at(128), mine, sizeof mine, rank, NULL));
  OK(bf_broadcast(at(256), at(132), 8, ranks - 1, NULL));
  read_own(found, 256, 12);
  CHECK(found[0] == 100 * (ranks - 1) + 1 && found[1] == found[0] + 1 && found[2] == 0);
  OK(bf_all_gather(at(256), at(136), 4, NULL));
  read_own(found, 256, sizeof found);
  for (int r = 0; r < ranks; ++r) CHECK(found[r] == 100 * r + 2);
  OK(bf_all_to_all(at(256), at(128), 4, NULL));
  read_own(found, 256, sizeof found);
  for (int r = 0; r < ranks; ++r) CHECK(found[r] == 100 * r + rank);
}

static void test_reductions(void) {
  const bf_reduction ops[] = {BF_REDUCE_SUM, BF_REDUCE_PRODUCT, BF_REDUCE_MIN, BF_REDUCE_MAX,
                              BF_REDUCE_AND, BF_REDUCE_OR,      BF_REDUCE_XOR};
  // For one, two and three ranks, which give 6, 7 and 12.
  const int32_t expected[3][7] = {{6, 6, 6, 6, 6, 6, 6}, {13, 42, 6, 7, 6, 7, 1}, {25, 504, 6, 12, 4, 15, 13}};
  OK(bf_put(at(384), (const int32_t[]){6, 7, 12} + rank, 4, rank, NULL));
  for (int i = 0; i < COUNT(ops); ++i) {
    int32_t found;
    OK(bf_all_reduce(at(388), at(384), 1, BF_I32, ops[i], NULL));
    read_own(&found, 388, 4);
    CHECK(found == expected[ranks - 1][i]);
  }

  // The powers of 2i as complex numbers, and of 0 and 2 as real ones.
  const int powers[3][2] = {{0, 2}, {-4, 0}, {0, -8}};
  for (int is_complex = 0; is_complex <= 1; ++is_complex) {
    float singles[2] = {0, 2};
    double doubles[2] = {0, 2};
    OK(bf_put(at(400), singles, 8, rank, NULL));
    OK(bf_put(at(416), doubles, 16, rank, NULL));
    OK(bf_all_reduce(at(400), at(400), 2 - is_complex, is_complex ? BF_C64 : BF_F32, BF_REDUCE_PRODUCT, NULL));
    OK(bf_all_reduce(at(416), at(416), 2 - is_complex, is_complex ? BF_C128 : BF_F64, BF_REDUCE_PRODUCT, NULL));
    read_own(singles, 400, 8);
    read_own(doubles, 416, 16);
    for (int i = 0; i < 2; ++i)
      CHECK(singles[i] == doubles[i] && doubles[i] == (is_complex ? powers[ranks - 1][i] : i << ranks));
  }
}

/// Each rank puts its one element into the next one's lower ghost cell. On a GPU, a stream does it.
static void test_ghosts_of_an_array(void) {
  bf_storage stored;
  OK(bf_storage_init(&stored, sizeof stored));
  stored.device = device;
  stored.ghosts = (const bf_index[]){1};
  bf_field* line;
  bf_array* array;
  bf_symmetric* cells;
  OK(bf_field_slabs(world, 1, (const bf_index[]){ranks}, 0, &stored, &line));
  OK(bf_array_create(line, BF_F64, &array));
  REFUSED(bf_symmetric_from_array(array, rank == 0 ? NULL : &cells), "the pointer for the result is null");
  OK(bf_symmetric_from_array(array, &cells));

  const bf_when when = {device.kind == BF_GPU ? BF_ON_STREAM : BF_NOW, NULL};
  double values[3] = {0, rank + 1, 0};
  void* data;
  OK(bf_array_write(array, 0, values, NULL));
  OK(bf_array_data(array, 0, &data));
  OK(bf_barrier(cells, &when));
  OK(bf_put((bf_place){cells, 0}, (double*)data + 1, 8, right, &when));
  OK(bf_barrier(cells, &when));
  OK(bf_array_read(array, 0, values, NULL));
  CHECK(values[0] == left + 1 && values[1] == rank + 1 && values[2] == 0);
  bf_array_destroy(array);
  bf_symmetric_destroy(cells);
  bf_field_destroy(line);
}

static void test_refusals(void) {
  const int errs = rank == ranks - 1;
  bf_symmetric* none;
  bf_index x = 0;
  REFUSED(bf_symmetric_create(world, errs ? -1 : 8, device, &none), "the size is -1 bytes");
  REFUSED(bf_symmetric_create(world, 8, errs ? (bf_device){9, 0} : device, &none), "there is no kind of device 9");
  REFUSED(bf_symmetric_bytes(memory, ranks, &x), "there is no rank");
  REFUSED(bf_put((bf_place){NULL, 0}, &x, 8, 0, NULL), "bf_put: the memory is null.");
  REFUSED(bf_put(at(1020), &x, 8, 0, NULL), "8 bytes at offset 1020 lie outside the 1024 bytes");
  REFUSED(bf_put(at(0), &x, 8, 0, &(bf_when){7, NULL}), "there is no mode 7");
  REFUSED(bf_get(NULL, at(0), 8, 0, NULL), "the local buffer is null");
  REFUSED(bf_get_runs(&x, at(0), (bf_runs){2, 8, 4, 8}, 0, NULL), "2 runs of 8 bytes cannot be 4 bytes apart");
  REFUSED(bf_put_signal(at(0), &x, 8, at(8), 1, 2, 0, NULL), "there is no operation 2");
  REFUSED(bf_atomic(at(0), BF_F64, BF_ATOMIC_ADD, &x, NULL, NULL, 0, NULL), "only fetch, set and swap");
  REFUSED(bf_atomic(at(0), BF_F16, BF_ATOMIC_SET, &x, NULL, NULL, 0, NULL), "bf_atomic: f16 is only for storage");
  REFUSED(bf_wait_until(at(0), 99, BF_EQUAL, &x, NULL), "bf_wait_until: there is no type 99.");
  REFUSED(bf_poll(at(0), BF_I64, BF_EQUAL, &x, NULL), "the pointer for the result is null");
  REFUSED(bf_broadcast(at(0), at(0), 8, 0, &(bf_when){BF_NONBLOCKING, NULL}), "no nonblocking form");
  REFUSED(bf_all_reduce(at(0), at(0), 1, BF_F32, BF_REDUCE_XOR, NULL), "bitwise operations need integers");
  if (device.kind == BF_HOST) REFUSED(bf_barrier(memory, &(bf_when){BF_ON_STREAM, NULL}), "only that of a GPU");
  OK(bf_type_size(BF_U32, &x));
  CHECK(x == 4 && strcmp(bf_type_name(BF_I64), "i64") == 0);
}

void test_one_sided(bf_device where) {
  CHECK(ranks <= 3);
  device = where;
  left = (rank + ranks - 1) % ranks;
  right = (rank + 1) % ranks;
  bf_symmetric* original;
  OK(bf_symmetric_create(world, 1024 + 8 * rank, device, &original));
  OK(bf_symmetric_copy(original, &memory));
  bf_symmetric_destroy(original);
  test_memory();
  test_moves();
  test_signals();
  test_atomics();
  test_collectives();
  test_reductions();
  test_ghosts_of_an_array();
  test_refusals();
  OK(bf_team_barrier(world));
  bf_symmetric_destroy(memory);
}
