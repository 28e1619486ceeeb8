#include "cpu/kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "cpu/targets.hpp"

namespace brickfield {
namespace cpu {
namespace {

constexpr std::array simd_names{"avx512", "avx2", "baseline"};

bool is_supported(Simd simd) {
  static const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  return simd == Simd::baseline || (targets & (simd == Simd::avx512 ? HWY_AVX3 : HWY_AVX2)) != 0;
}

}  // namespace

Simd chosen_simd() {
  const char* variable = std::getenv("BRICKFIELD_SIMD");
  const std::string wanted = variable != nullptr ? variable : "";
  for (std::size_t i = 0; i < simd_names.size(); ++i) {
    if (is_supported(static_cast<Simd>(i)) && (wanted.empty() || wanted == simd_names[i])) return static_cast<Simd>(i);
  }
  throw Error(fmt::format("BRICKFIELD_SIMD is \"{}\", but this CPU has {}.", wanted, fmt::join(simd_targets(), ", ")));
}

const Kernels& kernels_for(Simd simd, Type type) {
  static const auto tables = [] {
    std::array<std::array<Kernels, 2>, simd_names.size()> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto target = static_cast<Simd>(i);
      if (!is_supported(target)) continue;
      add_stage_kernels<float>(target, all[i][0]);
      add_stage_kernels<double>(target, all[i][1]);
      for (const Type real : {f32, f64}) {
        for (const auto add : {add_lane_kernels, add_line_kernels, add_weave_kernels, add_code_kernels}) {
          add(target, real, all[i][real == f32 ? 0 : 1]);
        }
      }
    }
    return all;
  }();
  return tables[static_cast<std::size_t>(simd)][real_of(type) == f32 ? 0 : 1];
}

}  // namespace cpu

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < cpu::simd_names.size(); ++i) {
    if (cpu::is_supported(static_cast<cpu::Simd>(i))) names.emplace_back(cpu::simd_names[i]);
  }
  return names;
}

}  // namespace brickfield
