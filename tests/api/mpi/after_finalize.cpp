// Teams, plans and arrays may outlive MPI. This is a program of its own, because MPI cannot be started twice.
#include <complex>
#include <cstdio>
#include <optional>

#include "brickfield/brickfield.hpp"
#include "brickfield/mpi.hpp"

namespace bf = brickfield;

namespace {

/// The transform of a unit impulse at the origin, which is 1 everywhere.
class Impulse {
 public:
  explicit Impulse(const bf::Team& team)
      : plan_(bf::Fft{.input = bf::Field::slabs({16, 8, 4}, team)}.commit()),
        signal_(plan_.input(), bf::c128),
        spectrum_(plan_.output(), bf::c128) {
    if (team.rank() == 0) *static_cast<std::complex<double>*>(signal_.data()) = 1;
    plan_.forward(signal_, spectrum_);
  }

  bool is_right() const {
    for (std::size_t k = 0; k < spectrum_.buffers().size(); ++k) {
      const auto* values = static_cast<const std::complex<double>*>(spectrum_.data(k));
      for (bf::Index i = 0; i < plan_.output().bricks()[k].size(); ++i) {
        if (values[i] != 1.0) return false;
      }
    }
    return true;
  }

 private:
  bf::Plan plan_;
  bf::Array signal_;
  bf::Array spectrum_;
};

bool team_is_refused() {
  try {
    const bf::Team team(MPI_COMM_WORLD);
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

  expect(team_is_refused(), "a team was made before MPI_Init");
  MPI_Init(&argc, &argv);
  static const Impulse dies_at_exit{bf::Team(MPI_COMM_WORLD)};
  std::optional<Impulse> dies_in_main{bf::Team(MPI_COMM_WORLD)};
  expect(dies_at_exit.is_right() && dies_in_main->is_right(), "a transform before MPI_Finalize is wrong");
  MPI_Finalize();

  dies_in_main.reset();
  expect(team_is_refused(), "a team was made after MPI_Finalize");
  expect(Impulse(bf::Team::self()).is_right(), "a transform in one process after MPI_Finalize is wrong");
  return failures;
}
