// The GPU's kernels, compiled for the host and run thread by thread. Clusters are left to a real GPU.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <filesystem>
#include <fstream>

#include "gpu/words.hpp"
#include "plan/harness/drawing.hpp"
#include "plan/harness/fault.hpp"
#include "plan/harness/property.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

void* compiled(const gpu_kernel::Blueprint& blueprint) {
  static std::map<std::string, void*> known;
  const std::string source = source_of(blueprint);
  void*& library = known[source];
  if (library != nullptr) return library;
  const std::string stem =
      testing::TempDir() + "kernel-" + std::to_string(getpid()) + "-" + std::to_string(known.size());
  std::ofstream(stem + ".cpp") << "#include \"gpu/emulation/device.hpp\"\n"
                               << source << "#include \"gpu/emulation/entry.hpp\"\n";
  const std::string command =
      EMULATION_COMPILER + (blueprint.stages.empty() ? " " + stem : " -DHAS_TILE " + stem) + ".cpp -o " + stem + ".so";
  require(std::system(command.c_str()) == 0, "A kernel does not compile.");
  library = dlopen((stem + ".so").c_str(), RTLD_NOW);
  for (const char* ending : {".cpp", ".so"}) std::filesystem::remove(stem + ending);
  require(library != nullptr, "A kernel does not load.");
  return library;
}

std::shared_ptr<void> copy_of(Index bytes, const void* contents) {
  const auto* const first = static_cast<const char*>(contents);
  const auto copy = std::make_shared<std::vector<char>>(first, first + bytes);
  return {copy, copy->data()};
}

/// Memory for a tile, beyond whose end any access is a crash.
char* shared_memory(Index bytes) {
  constexpr Index room = 1024 * kib;
  static char* const start = static_cast<char*>(mmap(nullptr, 2 * room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  require(mprotect(start, room, PROT_READ | PROT_WRITE) == 0, "There is no memory for a tile.");
  return start + room - bytes;
}

PassRunner emulator(const Engine& engine) {
  return [engine](const Pass& pass, Addresses sources, Addresses targets) {
    const gpu_kernel::Blueprint blueprint(pass, engine);
    void* const library = compiled(blueprint);
    const auto set_addresses =
        reinterpret_cast<void (*)(Index*, int, const void*)>(dlsym(library, "launch_set_addresses"));
    gpu_kernel::Words words(pass, blueprint, copy_of);
    const void* const arguments = words.bind(sources, targets, [&](Index* first_piece, Addresses buffers) {
      set_addresses(first_piece, static_cast<int>(buffers.size()), buffers.data());
    });
    reinterpret_cast<void (*)(const void*, unsigned, void*)>(dlsym(library, "launch"))(
        arguments, static_cast<unsigned>(blueprint.blocks), shared_memory(blueprint.shared_bytes));
  };
}

Features check(Random& random, const Indices& shape, Variety variety) {
  Scenario scenario = draw_scenario(random, shape, 1, {gpu()}, variety);
  scenario.gpu = gpu_with(random.pick<Index>({8, 48, 227}) * kib);
  return expect_right(scenario, emulator(scenario.gpu), random.bits());
}

TEST(EmulatedKernels, EachRealKindAlongAndAcrossRows) {
  const Engine engine = gpu_with(227 * kib);
  for (const Kind kind :
       {Kind::dct1, Kind::dct2, Kind::dct4, Kind::dst1, Kind::dst3, Kind::dst4, Kind::halfcomplex, Kind::hartley}) {
    for (const Indices& shape : {Indices{30, 7}, Indices{9, 72}}) {
      expect_right({.fft = {.input = whole(shape, gpu()), .type = f64, .kinds = {kind, kind}}, .gpu = engine},
                   emulator(engine));
    }
  }
}

TEST(EmulatedKernels, AnyLayoutAndStorage) {
  for_each_case(8, {"pieces", "planar"}, [](Random& random) {
    return check(random, draw_shape(random, 1500), {random.one_in(2), true});
  });
}

TEST(EmulatedKernels, LongAxes) {
  for_each_case(3, {}, [](Random& random) {
    return check(random, draw_long_shape(random), {random.one_in(2), random.one_in(2)});
  });
}

}  // namespace
}  // namespace brickfield::test
