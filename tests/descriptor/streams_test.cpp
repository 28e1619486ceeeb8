// Descriptors on streams of the CUDA runtime.
#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "api/harness/world.hpp"
#include "descriptor/compute.hpp"
#include "gpu/cuda_memory.hpp"

namespace brickfield::test {
namespace {

constexpr Direction backward = Direction::backward;

/// A backward transform that is queued behind a pause, and behind the upload of its input.
class Queued {
 public:
  Queued(const DescriptorCase& given, Seed seed)
      : given_(given),
        sample_(given.sample(backward, seed)),
        trial_(given.prepare(backward, sample_.source)),
        memory_(trial_) {}

  void start(const Descriptor& descriptor) {
    stream_ = static_cast<cudaStream_t>(descriptor.stream());
    cuda(cudaLaunchHostFunc(
        stream_, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(300)); }, nullptr));
    memory_.queue_upload(trial_, stream_);
    compute(descriptor, backward, trial_);
  }

  void expect_right() {
    memory_.download(trial_, stream_);
    given_.judge(backward, trial_, sample_);
  }

 private:
  DescriptorCase given_;
  Sample sample_;
  Trial trial_;
  CudaMemory memory_;
  cudaStream_t stream_ = nullptr;
};

class GpuDescriptorStreams : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_GPU();
    for (cudaStream_t* stream : {&first, &second}) cuda(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    descriptor.commit(gpu(), first);
    expect_right(given, descriptor);  // The driver may wait for the GPU at a kernel's first launch.
  }

  void TearDown() override {
    for (cudaStream_t stream : {first, second}) {
      if (stream != nullptr) cudaStreamDestroy(stream);
    }
  }

  /// Its plan owns tables and a workspace.
  const DescriptorCase given =
      with_default_layout({.domain = Domain::real, .lengths = {64, 64, 64}, .in_place = false});
  Descriptor descriptor = given.descriptor();
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
};

TEST_F(GpuDescriptorStreams, ComputesInOrderOnTheCommittedStream) {
  EXPECT_EQ(descriptor.stream(), first);
  Queued work(given, 1);
  work.start(descriptor);
  work.expect_right();
}

TEST_F(GpuDescriptorStreams, RecommitsOnAnotherStreamWhileWorkIsQueued) {
  Queued earlier(given, 1);
  Queued later(given, 2);
  earlier.start(descriptor);
  descriptor.commit(second);
  EXPECT_EQ(descriptor.stream(), second);
  later.start(descriptor);
  later.expect_right();
  earlier.expect_right();
}

TEST_F(GpuDescriptorStreams, RecommitsOnTheHostWhileWorkIsQueued) {
  Queued earlier(given, 1);
  earlier.start(descriptor);
  descriptor.commit(host);
  expect_right(given, descriptor);
  earlier.expect_right();
}

TEST_F(GpuDescriptorStreams, RecommitsAfterTheOldStreamIsDestroyed) {
  cuda(cudaStreamDestroy(std::exchange(first, nullptr)));
  descriptor.commit(second);
  expect_right(given, descriptor);
}

}  // namespace
}  // namespace brickfield::test
