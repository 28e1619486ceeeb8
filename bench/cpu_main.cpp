#include "harness/program.hpp"
#include "peers/peers.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  const Program program{.scope = Scope::cpu,
                        .make_arena = [] { return make_host_arena(bf::Team::self()); },
                        .peers = {{"fftw", load_fftw}, {"mkl", load_mkl}, {"ducc0", load_ducc0}}};
  return program.run(argc, argv);
}
