#pragma once

#include <gtest/gtest.h>

#include "api/harness/simd_choice.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {

/// A fixture whose parameter is a SIMD target, "Gpu" for all bricks on the GPU, or "MixedWithGpu" for bricks anywhere.
class OnTarget : public testing::TestWithParam<std::string> {
 public:
  static std::string name(const testing::TestParamInfo<std::string>& info) { return info.param; }

 protected:
  static bool uses_gpu() { return GetParam().ends_with("Gpu"); }

  static std::vector<Device> brick_devices() {
    if (GetParam() == "MixedWithGpu") return {host, pinned, gpu()};
    return {uses_gpu() ? gpu() : host};
  }

  void SetUp() override {
    if (uses_gpu()) {
      SKIP_WITHOUT_GPU();
    } else {
      choice_.emplace(GetParam());
    }
  }

 private:
  std::optional<SimdChoice> choice_;
};

}  // namespace brickfield::test
