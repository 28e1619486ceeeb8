#include <gtest/gtest.h>

#include <algorithm>

#include "api/harness/transforms.hpp"
#include "brickfield/mpi.hpp"

namespace brickfield::test {
namespace {

// MPI copies and deletes an attribute along with each duplicate of its communicator, and so counts them.
int live_duplicates = 0;
int most_duplicates = 0;

int count_copy(MPI_Comm /*communicator*/, int /*key*/, void* /*state*/, void* value, void* copy, int* keep) {
  most_duplicates = std::max(most_duplicates, ++live_duplicates);
  *static_cast<void**>(copy) = value;
  *keep = 1;
  return MPI_SUCCESS;
}

int count_deletion(MPI_Comm /*communicator*/, int /*key*/, void* /*value*/, void* /*state*/) {
  --live_duplicates;
  return MPI_SUCCESS;
}

TEST(ManyTeams, TenThousandAreMadeAndDroppedWithoutALeak) {
  int key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(count_copy, count_deletion, &key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_WORLD, key, nullptr);

  for (int count = 0; count < 10'000; ++count) {
    const Team team(MPI_COMM_WORLD);
    if (count % 50 == 0 && !expect_right({.input = Field::slabs({12, 10, 9}, team), .type = f64})) break;
  }
  EXPECT_GE(most_duplicates, 1);
  EXPECT_LE(most_duplicates, 100);

  MPI_Comm_delete_attr(MPI_COMM_WORLD, key);
  MPI_Comm_free_keyval(&key);
}

}  // namespace
}  // namespace brickfield::test
