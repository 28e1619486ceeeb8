// Each family of kernels compiles for an AMD GPU.
#include <gtest/gtest.h>
#include <hip/hiprtc.h>

#include <array>

#include "gpu/blueprint.hpp"
#include "gpu/samples.hpp"

namespace brickfield::test {
namespace {

class Hiprtc : public testing::TestWithParam<KernelSample> {
 protected:
  void SetUp() override {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const gpu_kernel::Header& header : gpu_kernel::kernel_headers()) {
      names.push_back(header.name);
      texts.push_back(header.text);
    }
    const std::string source = GetParam().source(gpu_with(64 * kib));
    ASSERT_EQ(hiprtcCreateProgram(&program_, source.c_str(), "pass.cu", static_cast<int>(names.size()), texts.data(),
                                  names.data()),
              HIPRTC_SUCCESS);
  }

  void TearDown() override {
    if (program_ != nullptr) hiprtcDestroyProgram(&program_);
  }

  hiprtcResult compile() {
    std::array options{"--gpu-architecture=gfx90a", "-std=c++20", "-ffp-contract=off"};
    return hiprtcCompileProgram(program_, static_cast<int>(options.size()), options.data());
  }

  std::string log() const { return fetch(hiprtcGetProgramLogSize, hiprtcGetProgramLog); }
  std::string code() const { return fetch(hiprtcGetCodeSize, hiprtcGetCode); }

 private:
  std::string fetch(decltype(hiprtcGetCodeSize) get_size, decltype(hiprtcGetCode) get_bytes) const {
    std::size_t size = 0;
    get_size(program_, &size);
    std::string bytes(size, '\0');
    if (size > 0) get_bytes(program_, bytes.data());
    return bytes;
  }

  hiprtcProgram program_ = nullptr;
};

TEST_P(Hiprtc, CompilesForGfx90a) {
  ASSERT_EQ(compile(), HIPRTC_SUCCESS) << log();
  EXPECT_TRUE(holds_kernels(code()));
}

INSTANTIATE_TEST_SUITE_P(Samples, Hiprtc, testing::ValuesIn(kernel_samples()), testing::PrintToStringParamName());

}  // namespace
}  // namespace brickfield::test
