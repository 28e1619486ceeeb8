// Each family of kernels compiles for an AMD GPU.
#include <gtest/gtest.h>

#include "gpu/compiler.hpp"
#include "gpu/samples.hpp"

namespace brickfield::test {
namespace {

using gpu_kernel::compile;

class Hiprtc : public testing::TestWithParam<KernelSample> {};

TEST_P(Hiprtc, CompilesForGfx90a) {
  EXPECT_TRUE(holds_kernels(compile(GetParam().source(gpu_with(64 * kib), amd_multiprocessor), "gfx90a")));
}

INSTANTIATE_TEST_SUITE_P(Samples, Hiprtc, testing::ValuesIn(kernel_samples()), testing::PrintToStringParamName());

TEST(Compiler, TakesAnArchitectureAsTheDriverSpellsIt) {
  const std::string source = kernel_samples().front().source(gpu_with(64 * kib), amd_multiprocessor);
  const std::string code = compile(source, "gfx90a:sramecc+:xnack-");
  EXPECT_TRUE(holds_kernels(code));
  EXPECT_NE(code.find("amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"), std::string::npos);
}

TEST(Compiler, AFailureCarriesTheLog) {
  try {
    compile("int number = missing;", "gfx90a");
    FAIL() << "It compiled.";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("undeclared"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace brickfield::test
