#include "gpu/gpu_arena.hpp"
#include "harness/program.hpp"
#include "peers/peers.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  const Program program{
      .scope = Scope::gpu, .make_arena = make_gpu_arena, .peers = {{"cufft", load_cufft}, {"cupy", load_cupy}}};
  return program.run(argc, argv);
}
