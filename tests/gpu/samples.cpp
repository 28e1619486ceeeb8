#include "gpu/samples.hpp"

#include <algorithm>

#include "plan/harness/features.hpp"
#include "plan/harness/planned_fft.hpp"

namespace brickfield::test {
namespace {

FftCase rows(const Indices& shape, Type type) { return {.input = whole(shape, gpu()), .type = type, .axes = {{-1}}}; }

FftCase of_kind(Kind kind, int axis, Index length, Type type) {
  return {.input = whole({length, length}, gpu()), .type = type, .axes = {{axis}}, .kinds = {kind}};
}

FftCase in_pieces(Type type) {
  Tiling tiling = grid({24, 20}, {2, 3}, gpu());
  for (; tiling.bricks.size() > 1; tiling.bricks.pop_back()) tiling.bricks[0].push_back(tiling.bricks.back()[0]);
  return {.input = tiling, .output = tiling, .type = type, .axes = {{0}}};
}

}  // namespace

std::string KernelSample::source(const Engine& engine, const gpu_kernel::Multiprocessor& multiprocessor) const {
  const PlannedFft planned({.fft = fft, .gpu = engine});
  for (const Leg& leg : planned.legs) {
    for (const Pass* pass : leg.schedules.at(0).passes()) {
      if (features_of(*pass, 0).contains(family))
        return source_of(gpu_kernel::Blueprint(*pass, engine, multiprocessor));
    }
  }
  throw Error("The sample has no pass of the family " + family + ":\n" + text(planned.legs[0]));
}

std::string KernelSample::name() const {
  std::string name = family + " " + name_of(real_of(fft.type));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::vector<KernelSample> kernel_samples() {
  std::vector<KernelSample> samples;
  for (const Type real : {f32, f64}) {
    const Type complex = complex_of(real);
    const FftCase transposition{whole({30, 40}, gpu()), whole({30, 40}, gpu(), {1, 30}), complex, std::vector<int>{}};
    samples.insert(samples.end(), {{"c2c", rows({500, 360}, complex)},
                                   {"several axes", {whole({4000, 12, 16}, gpu()), {}, complex, {{1, 2}}}},
                                   {"twiddle", rows({1 << 20}, complex)},
                                   {"packed r2c", rows({500, 96}, real)},
                                   {"packed c2r", rows({500, 96}, real)},
                                   {"odd r2c", rows({500, 35}, real)},
                                   {"odd c2r", rows({500, 35}, real)},
                                   {"Bluestein", rows({500, 2 * 131}, complex)},
                                   {"dct2 across", of_kind(Kind::dct2, 0, 96, complex)},
                                   {"dst3 along", of_kind(Kind::dst3, 1, 96, real)},
                                   {"dct4 along", of_kind(Kind::dct4, 1, 37, real)},
                                   {"pieces", in_pieces(complex)},
                                   {"copy", transposition},
                                   {"long Bluestein", rows({65'537}, complex)},
                                   {"mirror", rows({1 << 20}, real)}});
  }
  FftCase planar = in_pieces(c32);
  planar.input.planar = true;
  samples.insert(samples.end(), {{"planar", planar}, {"half", rows({500, 96}, f16)}, {"brain", rows({500, 96}, bc32)}});
  return samples;
}

bool holds_kernels(const std::string& code) {
  const auto has = [&](const std::string& symbol) { return code.find(symbol + '\0') != std::string::npos; };
  return code.starts_with("\177ELF") && has("pass") && has("set_addresses");
}

}  // namespace brickfield::test
