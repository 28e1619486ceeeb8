#include "harness/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/noise.hpp"

namespace bench {
namespace {

constexpr Index thousand = 1000;
constexpr Index million = thousand * thousand;

Row large_grids(const char* name, const char* title, const std::vector<std::string>& peers) {
  const Family volume{3, 2 * million, 20 * million};
  const Family plane{2, 2 * million, 12 * million};
  return {.name = name,
          .title = title,
          .scopes = {Scope::cpu},
          .dft = {.powers_of_two = {"128^3", "256^3", "64x512x512", "2048^2", "4096^2"},
                  .users_sizes = {"192^3", "250^3", "320^3", "512x256x144", "180x90x288"},
                  .drawn = {volume, volume, volume, plane, plane}},
          .peers = peers};
}

std::vector<Row> all_rows() {
  return {
      large_grids("C1", "CPU: 2-D and 3-D, 2 M points and up", {}),
      large_grids("C2", "CPU: 2-D and 3-D, 2 M points and up, against MKL on Intel", {"mkl"}),
      {.name = "C3",
       .title = "CPU: small grids, batched 1-D and one long 1-D",
       .scopes = {Scope::cpu},
       .dft = {.powers_of_two = {"16^3", "32^3", "64^3", "4096x1024:axes=1", "4194304"},
               .users_sizes = {"48^3", "84x75x52", "100^3", "10000x360:axes=1", "1000000"},
               .drawn = {{3, 4096, 100 * thousand},
                         {3, 100 * thousand, million},
                         {2, 250 * thousand, 4 * million, ":axes=1"},
                         {2, 250 * thousand, 4 * million, ":axes=0"},
                         {1, 250 * thousand, 2 * million}}}},
      // No power of two has a large factor: the primes next to them stand in. So do their neighbours for type I, whose
      // period is 2 (n - 1) or 2 (n + 1). FFTW plans the largest grids for long, so they take one type.
      {.name = "C4",
       .title = "CPU: lengths with a prime factor above 13; DCT and DST",
       .scopes = {Scope::cpu},
       .dft = {.powers_of_two = {"127^3", "257x257x64", "2048x1021:axes=1", "65537"},
               .users_sizes = {"181x217x181", "391x391x17", "1392x1040", "462x478x250:f32", "462x478x250:c64"},
               .drawn = {{3, million, 8 * million, "", Factors::large},
                         {3, 100 * thousand, 2 * million, "", Factors::prime},
                         {2, million, 4 * million, "", Factors::large},
                         {2, 250 * thousand, 4 * million, ":axes=1", Factors::prime}}},
       .real_kinds = {.powers_of_two = {"128^3:dct2", "256^3:f32:dst2", "129^3:dct1", "2048^2:dct4",
                                        "4096x1024:axes=1:dct3", "256:dct2", "1048576:dst3"},
                      .users_sizes = {"512x256x144:f64:dct2", "144x256x512:f32:kinds=dst2,dct2,dft", "128x2x128:dct2",
                                      "192^3:dct3", "250^3:f32:dst3", "1000^2:dst1", "10000x360:axes=1:dst4"},
                      .drawn = {{3, million, 4 * million, ":dst2"},
                                {3, 100 * thousand, million, ":dst4"},
                                {3, 10 * thousand, 100 * thousand, ":dct4"},
                                {2, million, 4 * million, ":dct2"},
                                {2, 100 * thousand, million, ":dct1"},
                                {2, 250 * thousand, 2 * million, ":axes=0:dst3"},
                                {2, 250 * thousand, 2 * million, ":axes=1:dst1"}}}},
      {.name = "C5",
       .title = "CPU: one short 1-D transform, in cache",
       .scopes = {Scope::cpu},
       .dft = {.powers_of_two = {"32", "256", "1024", "4096"},
               .users_sizes = {"100", "360", "1000", "1536"},
               .drawn = {{1, 16, 64}, {1, 64, 256}, {1, 256, 1024}, {1, 1024, 4096}}},
       .one_thread_only = true},
      // FFTW-MPI plans for seconds to minutes, so each shape takes one type.
      {.name = "D1",
       .title = "Distributed 3-D on one node",
       .scopes = {Scope::mpi},
       .dft = {.powers_of_two = {"256^3:c128", "128x256x256:f32"},
               .users_sizes = {"180x90x288:f64", "192^3:c64"},
               .drawn = {{3, 2 * million, 12 * million, ":c64"}, {3, 2 * million, 12 * million, ":f64"}}},
       .one_thread_only = true},
      {.name = "G1",
       .title = "GPU: 3-D, 192³ to 1024³",
       .scopes = {Scope::gpu},
       .dft = {.powers_of_two = {"256^3", "128x256x512", "512^3", "1024^3"},
               .users_sizes = {"192^3", "250^3", "320^3", "512x256x144", "462x478x250"},
               .drawn = {{3, 7100 * thousand, 40 * million},
                         {3, 40 * million, 200 * million},
                         {3, 200 * million, 1 << 30}}},
       .peers = {"cufft"},
       .one_thread_only = true},
      {.name = "G2",
       .title = "GPU: 2-D, batched and long 1-D, and 3-D under 192³",
       .scopes = {Scope::gpu},
       .dft = {.powers_of_two = {"128^3", "4096^2", "16384x1024:axes=1", "16777216"},
               .users_sizes = {"84x75x52", "180x90x288", "3000x4000", "10000000"},
               .drawn = {{3, 100 * thousand, 7 * million},
                         {2, 2 * million, 50 * million},
                         {2, 4 * million, 50 * million, ":axes=1"},
                         {1, million, 30 * million}}},
       .peers = {"cufft"},
       .one_thread_only = true},
      {.name = "G3",
       .title = "GPU: 3-D DCT and DST",
       .scopes = {Scope::gpu},
       .real_kinds = {.powers_of_two = {"128^3:dst3", "256^3:dct3", "128x256x512:dst2", "512^3:dct2"},
                      .users_sizes = {"192^3:dst2", "250^3:dct3", "320^3:dst3", "512x256x144:dct2"},
                      .drawn = {{3, 2100 * thousand, 8 * million, ":dct2"},
                                {3, 8 * million, 20 * million, ":dst3"},
                                {3, 20 * million, 50 * million, ":dct3"},
                                {3, 50 * million, 1 << 27, ":dst2"}}},
       .peers = {"cupy"},
       .one_thread_only = true},
      {.name = "P1",
       .title = "Planning",
       .scopes = {Scope::cpu, Scope::gpu},
       .dft = {.powers_of_two = {"256^3:c128", "256^3:f32"},
               .users_sizes = {"180x90x288:f64", "250^3:c64"},
               .drawn = {{3, 8 * million, 32 * million, ":c128"}, {3, 8 * million, 32 * million, ":f32"}}},
       .times_planning = true},
  };
}

}  // namespace

std::vector<std::string> Row::cases(std::uint64_t seed) const {
  std::vector<std::string> texts;
  for (const Mix& mix : {dft, real_kinds}) {
    texts.insert(texts.end(), mix.powers_of_two.begin(), mix.powers_of_two.end());
    texts.insert(texts.end(), mix.users_sizes.begin(), mix.users_sizes.end());
    for (const Family& family : mix.drawn) {
      const Indices shape = draw_shape(family, random_bits(seed, texts.size()));
      texts.push_back(fmt::format("{}{}", fmt::join(shape, "x"), family.suffix));
    }
  }
  return texts;
}

std::vector<Row> rows_of(Scope scope) {
  std::vector<Row> rows = all_rows();
  std::erase_if(rows, [&](const Row& row) { return std::count(row.scopes.begin(), row.scopes.end(), scope) == 0; });
  return rows;
}

}  // namespace bench
