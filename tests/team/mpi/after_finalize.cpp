// Split teams and symmetric memory may outlive MPI. This is a program of its own, because MPI cannot be started twice.
#include <algorithm>
#include <cstdio>
#include <optional>

#include "brickfield/brickfield.hpp"
#include "brickfield/mpi.hpp"

namespace bf = brickfield;

namespace {

/// A reversed team, each of whose ranks has put its number into the next one's memory.
struct Ring {
  explicit Ring(const bf::Team& all) : team(all.split_strided(all.size() - 1, -1, all.size())), memory(team, 4) {
    const int own = team.rank();
    bf::put(memory, &own, sizeof own, (own + 1) % team.size());
    team.barrier();
  }

  bool is_right() const { return (*static_cast<const int*>(memory.data()) + 1) % team.size() == team.rank(); }

  bf::Team team;
  bf::Symmetric memory;
};

bool is_refused(const std::function<void()>& work) {
  try {
    work();
  } catch (const bf::Error&) {
    return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  int failures = 0;
  const auto expect = [&](bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "Failure: %s\n", what);
    ++failures;
  };

  MPI_Init(&argc, &argv);
  const bf::Team all(MPI_COMM_WORLD);
  static const Ring dies_at_exit(all);
  std::optional<Ring> dies_in_main(all);
  std::optional<Ring> dies_early_on_rank_0(all);
  expect(Ring(all).is_right(), "a ring that dies before MPI_Finalize is wrong");
  // Windows of overlapping teams, made and freed so that each rank holds them in another order.
  const bf::Team some = all.split_strided(0, 1, std::max(all.size() - 1, 1));
  std::optional<Ring> of_some;
  if (some.is_valid()) of_some.emplace(some);
  const Ring earlier(all);
  of_some.reset();
  const Ring later(all);
  if (all.rank() == 0) dies_early_on_rank_0.reset();
  MPI_Finalize();

  expect(dies_at_exit.is_right() && dies_in_main->is_right(), "memory changed in MPI_Finalize");
  expect(dies_in_main->team.translate(0, all) == all.size() - 1, "a translation after MPI_Finalize is wrong");
  expect(is_refused([&] { all.split(0); }), "a team was split after MPI_Finalize");
  expect(is_refused([&] { bf::Symmetric(all, 8); }), "memory was allocated after MPI_Finalize");
  const bf::Symmetric& memory = dies_in_main->memory;
  const int next = (memory.team().rank() + 1) % all.size();
  int number = 0;
  expect(is_refused([&] { bf::get(&number, memory, sizeof number, next); }) == (memory.peer(next) == nullptr),
         "a get after MPI_Finalize has to be refused if it needs MPI, and only then");
  dies_in_main.reset();
  expect(Ring(bf::Team::self()).is_right(), "a ring of one process after MPI_Finalize is wrong");
  return failures;
}
