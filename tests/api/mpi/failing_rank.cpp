// Rank 0 gives up while the others wait for it in a transform. The job has to end, and not to hang.
#include <cstdio>

#include "brickfield/brickfield.hpp"

namespace bf = brickfield;

int main() {
  try {
    const bf::Team team = bf::Team::world();
    const bf::Plan plan = bf::Fft{.input = bf::Field::slabs({16, 16, 16}, team)}.commit();
    const bf::Array input{plan.input(), bf::c128};
    const bf::Array output{plan.output(), bf::c128};
    plan.forward(team.rank() == 0 ? nullptr : input.data(), output);
    return 0;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
