// Each family of kernels compiles for the oldest NVIDIA GPU that is supported and for a recent one.
#include <gtest/gtest.h>

#include "gpu/compiler.hpp"
#include "gpu/samples.hpp"

namespace brickfield::test {
namespace {

using gpu_kernel::cache_key;
using gpu_kernel::compile;

class Nvrtc : public testing::TestWithParam<KernelSample> {};

TEST_P(Nvrtc, CompilesForSm75) { EXPECT_TRUE(holds_kernels(compile(GetParam().source(gpu_with(64 * kib)), 75))); }

TEST_P(Nvrtc, CompilesForSm90) { EXPECT_TRUE(holds_kernels(compile(GetParam().source(gpu_with(227 * kib)), 90))); }

INSTANTIATE_TEST_SUITE_P(Samples, Nvrtc, testing::ValuesIn(kernel_samples()), testing::PrintToStringParamName());

TEST(Compiler, AFailureCarriesTheLog) {
  try {
    compile("int number = missing;", 90);
    FAIL() << "It compiled.";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("undefined"), std::string::npos) << error.what();
  }
}

TEST(Compiler, CacheKeysTellSourcesAndArchitecturesApart) {
  EXPECT_NE(cache_key("one", 90), cache_key("two", 90));
  EXPECT_NE(cache_key("one", 90), cache_key("one", 75));
}

}  // namespace
}  // namespace brickfield::test
