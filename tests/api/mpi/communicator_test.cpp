// Teams made from the communicators of a program that uses MPI itself.
#include <gtest/gtest.h>

#include "api/harness/refusals.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "brickfield/mpi.hpp"

namespace brickfield::test {
namespace {

/// A part of `MPI_COMM_WORLD`, with its ranks in reverse order.
class Split {
 public:
  explicit Split(int colour) { MPI_Comm_split(MPI_COMM_WORLD, colour, -world().rank(), &communicator_); }
  Split(const Split&) = delete;
  Split& operator=(const Split&) = delete;
  ~Split() { MPI_Comm_free(&communicator_); }

  MPI_Comm get() const { return communicator_; }

 private:
  MPI_Comm communicator_ = MPI_COMM_NULL;
};

Fft transform(const Team& team, Index rows = 12) { return {.input = Field::slabs({rows, 10, 9}, team), .type = f64}; }

TEST(Communicator, GivesATeamItsRanks) {
  const Team team(Split(0).get());
  EXPECT_EQ(team.size(), world().size());
  EXPECT_EQ(team.rank(), last_rank() - world().rank());
  EXPECT_EQ(Team(MPI_COMM_SELF).size(), 1);
}

TEST(Communicator, MayBeFreedBeforeItsTeamIsUsed) {
  const Team team(Split(0).get());
  expect_right(transform(team));
}

TEST(Communicator, PartsRunDifferentTransformsAtOnce) {
  const int parity = world().rank() % 2;
  const Split part(parity);
  const Team team(part.get());
  const CheckedPlan across_parts(transform(world()));
  for (int round = 0; round < 2 + 3 * parity; ++round) expect_right(transform(team, 8 + 5 * parity + round));
  across_parts.check();
  expect_right(transform(Team(MPI_COMM_SELF), 3 + world().rank()));
}

TEST(Communicator, MustNotBeNull) {
  expect_local_refusal("Team", {}, [] { const Team team(MPI_COMM_NULL); });
}

TEST(Communicator, IsLeftAsItWas) {
  const Split own(0);
  MPI_Comm_set_errhandler(own.get(), MPI_ERRORS_ARE_FATAL);
  int received = 0;
  MPI_Request wildcard = MPI_REQUEST_NULL;
  MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, own.get(), &wildcard);

  expect_right(transform(Team(own.get())));

  const int sent = 42;
  MPI_Send(&sent, 1, MPI_INT, last_rank() - world().rank(), 0, own.get());
  MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
  EXPECT_EQ(received, sent);
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  MPI_Comm_get_errhandler(own.get(), &handler);
  EXPECT_TRUE(handler == MPI_ERRORS_ARE_FATAL);
  MPI_Errhandler_free(&handler);
}

TEST(Communicator, TeamsDieInADifferentOrderOnEachRank) {
  std::vector<std::optional<CheckedPlan>> plans(4);
  for (std::optional<CheckedPlan>& plan : plans) plan.emplace(transform(Team(MPI_COMM_WORLD))).check();
  Random random(world().rank());
  for (const int which : random.permutation(plans.size())) {
    plans[which].reset();
    expect_right(transform(Team(MPI_COMM_WORLD)));
  }
}

}  // namespace
}  // namespace brickfield::test
