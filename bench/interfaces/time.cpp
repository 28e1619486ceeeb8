// usage: brickfield_time_cpp N THREADS
//
// Prints the seconds of a forward c128 transform of N^3 points: the best of 7 batches that last 20 ms or more.
#include <algorithm>
#include <brickfield/brickfield.hpp>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace bf = brickfield;

int main(int argc, char** argv) try {
  if (argc != 3) return std::fputs("usage: brickfield_time_cpp N THREADS\n", stderr), 2;
  const int n = std::atoi(argv[1]);
  const int threads = std::atoi(argv[2]);
  const bf::Field grid = bf::Field::whole({n, n, n});
  const bf::Plan plan = bf::Fft{.input = grid}.commit({.threads = threads});
  const bf::Array input{grid, bf::c128};
  const bf::Array output{grid, bf::c128};
  auto* const x = static_cast<double*>(input.data());
  void* const y = output.data();
  for (bf::Index i = 0; i < input.bytes() / 8; ++i) x[i] = static_cast<double>(i % 7);

  const auto batch = [&](long calls) {
    const auto start = std::chrono::steady_clock::now();
    for (long i = 0; i < calls; ++i) plan.forward(x, y);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  long calls = 1;
  while (batch(calls) < 0.02) calls *= 2;
  double best = INFINITY;
  for (int i = 0; i < 7; ++i) best = std::min(best, batch(calls) / static_cast<double>(calls));
  std::printf("{\"interface\": \"c++\", \"n\": %d, \"threads\": %d, \"seconds\": %.4e}\n", n, threads, best);
} catch (const bf::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
