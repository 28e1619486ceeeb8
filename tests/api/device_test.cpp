#include <gtest/gtest.h>

#include "brickfield/brickfield.hpp"

namespace brickfield::test {
namespace {

TEST(Devices, AreTheHostAndThenEachAccelerator) {
  const std::vector<Device> found = devices();
  ASSERT_FALSE(found.empty());
  EXPECT_TRUE(found.front() == host);
  for (int k = 1; k < std::ssize(found); ++k) EXPECT_TRUE(found[k] == gpu(k - 1));
  EXPECT_EQ(gpu_available(), found.size() > 1);
  EXPECT_EQ(gpu_available(), why_no_gpu().empty());
}

TEST(Devices, HaveNames) {
  EXPECT_EQ(to_string(host), "host");
  EXPECT_EQ(to_string(pinned), "pinned");
  EXPECT_EQ(to_string(gpu(3)), "gpu 3");
}

// The other tests run on each of these targets, so none that the processor has may be missing.
TEST(SimdTargets, AreAllThatTheProcessorSupports) {
  std::vector<std::string> supported;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")) {
    supported.emplace_back("avx512");
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) supported.emplace_back("avx2");
#endif
  supported.emplace_back("baseline");
  EXPECT_EQ(simd_targets(), supported);
}

}  // namespace
}  // namespace brickfield::test
