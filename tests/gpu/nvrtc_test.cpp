// Each family of kernels compiles for the oldest NVIDIA GPU that is supported and for a recent one.
#include <gtest/gtest.h>

#include "gpu/blueprint.hpp"
#include "gpu/compiler.hpp"
#include "gpu/samples.hpp"
#include "plan/fft.hpp"

namespace brickfield::test {
namespace {

using gpu_kernel::cache_key;
using gpu_kernel::compile;

class Nvrtc : public testing::TestWithParam<KernelSample> {};

TEST_P(Nvrtc, CompilesForSm75) { EXPECT_TRUE(holds_kernels(compile(GetParam().source(gpu_with(64 * kib)), "sm_75"))); }

TEST_P(Nvrtc, CompilesForSm90) { EXPECT_TRUE(holds_kernels(compile(GetParam().source(gpu_with(227 * kib)), "sm_90"))); }

INSTANTIATE_TEST_SUITE_P(Samples, Nvrtc, testing::ValuesIn(kernel_samples()), testing::PrintToStringParamName());

TEST(Compiler, CompilesClustersForSm90) {
  for (const Type type : {c64, f64}) {
    const Layout input({512, 512, 512}, {{Brick{.lower = {0, 0, 0}, .upper = {512, 512, 512}, .device = gpu(0)}}});
    FftProblem problem{&input, nullptr, type, {0, 1, 2}};
    const Layout output = choose_output(problem);
    problem.output = &output;
    Machine machine;
    machine.engines[gpu(0)] = gpu_with(227 * kib, 8);
    const Schedule schedule = plan_fft(problem, true, 1, machine);
    const Pass& pass = *schedule.passes().front();
    ASSERT_GT(pass.method.cluster, 1);
    EXPECT_TRUE(holds_kernels(compile(gpu_kernel::source_of({pass, machine.engines[gpu(0)]}), "sm_90")));
  }
}

TEST(Compiler, AFailureCarriesTheLog) {
  try {
    compile("int number = missing;", "sm_90");
    FAIL() << "It compiled.";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("undefined"), std::string::npos) << error.what();
  }
}

TEST(Compiler, CacheKeysTellSourcesAndArchitecturesApart) {
  EXPECT_NE(cache_key("one", "sm_90"), cache_key("two", "sm_90"));
  EXPECT_NE(cache_key("one", "sm_90"), cache_key("one", "sm_75"));
}

}  // namespace
}  // namespace brickfield::test
