// Plans inside a program that uses the CUDA runtime.
#include <cuda.h>
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <chrono>
#include <future>
#include <thread>

#include "api/harness/checked_plan.hpp"
#include "api/harness/world.hpp"
#include "gpu/cuda_memory.hpp"

namespace brickfield::test {
namespace {

constexpr Direction forward = Direction::forward;

Field one_brick(const Indices& shape = {48, 40, 36}) { return Field::whole(shape, Team::self(), {.device = gpu()}); }

Field several_bricks() {
  return {{48, 40, 36},
          {{.lower = {0, 0, 0}, .upper = {20, 40, 36}, .device = gpu()},
           {.lower = {20, 0, 0}, .upper = {48, 13, 36}, .device = gpu()},
           {.lower = {20, 13, 0}, .upper = {48, 40, 36}, .device = gpu()}}};
}

/// Holds back the work that is queued on a stream after it, until it is opened or ten seconds have passed.
class Gate {
 public:
  explicit Gate(cudaStream_t stream) : stream_(stream) { cuda(cudaLaunchHostFunc(stream, hold, this)); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  ~Gate() {
    opening_.set_value();
    cudaStreamSynchronize(stream_);
  }

 private:
  static void hold(void* gate) { static_cast<Gate*>(gate)->opened_.wait_for(std::chrono::seconds(10)); }

  cudaStream_t stream_;
  std::promise<void> opening_;
  std::future<void> opened_ = opening_.get_future();
};

class CudaRuntime : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_GPU();
    cuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
  }

  void TearDown() override {
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
  }

  /// The plan is called while its input is still held up on the stream.
  void expect_to_run_in_order(const Fft& fft) {
    const CheckedPlan checked(fft);
    const Sample sample = checked.sample(forward);
    checked.check(forward, sample);  // The driver may wait for the GPU at a kernel's first launch.
    Trial trial = checked.prepare(forward, sample.source);
    CudaMemory memory(trial);
    {
      const Gate gate(stream_);
      memory.queue_upload(trial, stream_);
      checked.plan().forward(trial.sources(), trial.targets(), stream_);
      cuda(cudaStreamSynchronize(nullptr));
      EXPECT_EQ(cudaStreamQuery(stream_), cudaErrorNotReady) << "The plan waited for the stream.";
    }
    memory.download(trial, stream_);
    checked.judge(forward, trial, sample.expected);
  }

  /// Before each replay the plan runs on other buffers, which the graph must not take up.
  void expect_to_replay(const Fft& fft) {
    const CheckedPlan checked(fft);
    Trial captured = checked.prepare(forward, checked.sample(forward).source);
    CudaMemory memory(captured);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    cuda(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    checked.plan().forward(captured.sources(), captured.targets(), stream_);
    cuda(cudaStreamEndCapture(stream_, &graph));
    cuda(cudaGraphInstantiate(&replay, graph, 0));

    for (Random random(7); const int round : {1, 2}) {
      SCOPED_TRACE(round);
      checked.check();
      const Sample sample = draw_sample(random, fft.input.shape(), {0, 1, 2}, fft.type, forward);
      Trial trial = checked.prepare(forward, sample.source);
      memory.queue_upload(trial, stream_);
      cuda(cudaGraphLaunch(replay, stream_));
      memory.download(trial, stream_);
      checked.judge(forward, trial, sample.expected);
    }
    cuda(cudaGraphExecDestroy(replay));
    cuda(cudaGraphDestroy(graph));
  }

  cudaStream_t stream() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
};

TEST_F(CudaRuntime, OneBrickRunsInOrderOnTheCallersStream) {
  expect_to_run_in_order({.input = one_brick(), .type = f32});
}

TEST_F(CudaRuntime, SeveralBricksRunInOrderOnTheCallersStream) { expect_to_run_in_order({.input = several_bricks()}); }

TEST_F(CudaRuntime, ReplicasRunInOrderOnTheCallersStream) {
  const Brick front{.lower = {0, 0, 0}, .upper = {25, 40, 36}, .device = gpu()};
  const Brick back{.lower = {24, 0, 0}, .upper = {48, 40, 36}, .device = gpu()};
  expect_to_run_in_order(
      {.input = one_brick(), .output = Field({48, 40, 36}, {front, back}, Team::self(), {.replicas = true})});
}

TEST_F(CudaRuntime, RunsThatShareWorkspaceTakeTurnsAcrossStreams) {
  const CheckedPlan checked({.input = several_bricks()});
  const Sample sample = checked.sample(forward);
  checked.check(forward, sample);
  Trial first = checked.prepare(forward, sample.source);
  Trial second = checked.prepare(forward, sample.source);
  const CudaMemory first_memory(first);
  const CudaMemory second_memory(second);
  cudaStream_t other = nullptr;
  cuda(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  {
    const Gate gate(stream());
    checked.plan().forward(first.sources(), first.targets(), stream());
    checked.plan().forward(second.sources(), second.targets(), other);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    EXPECT_EQ(cudaStreamQuery(other), cudaErrorNotReady) << "The second run overtook the first.";
  }
  cuda(cudaStreamSynchronize(other));
  cuda(cudaStreamDestroy(other));
}

TEST_F(CudaRuntime, OneBrickReplaysFromAGraph) { expect_to_replay({.input = one_brick(), .type = f32}); }

TEST_F(CudaRuntime, SeveralBricksReplayFromAGraph) { expect_to_replay({.input = several_bricks()}); }

TEST_F(CudaRuntime, TheCurrentContextStaysAsItWas) {
  // Fetched at run time, so that the tests start on a machine without the driver.
  const std::shared_ptr<void> driver(dlopen("libcuda.so.1", RTLD_NOW), dlclose);
  const auto get_current = reinterpret_cast<decltype(&cuCtxGetCurrent)>(dlsym(driver.get(), "cuCtxGetCurrent"));
  ASSERT_NE(get_current, nullptr);
  const auto current = [&] {
    CUcontext context = nullptr;
    EXPECT_EQ(get_current(&context), CUDA_SUCCESS);
    return context;
  };
  const auto expect_unchanged = [&](bool has_context) {
    CUcontext before = current();
    ASSERT_EQ(before != nullptr, has_context);
    CheckedPlan({.input = several_bricks()}).check();
    EXPECT_EQ(current(), before);
  };
  expect_unchanged(true);
  std::thread(expect_unchanged, false).join();
}

TEST_F(CudaRuntime, PlainHostMemoryIsRefusedUnlessTheGpuCanReachIt) {
  int reaches = 0;
  cuda(cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, 0));
  const CheckedPlan checked({.input = one_brick(), .type = f32});
  const Sample sample = checked.sample(forward);
  Trial trial = checked.prepare(forward, sample.source);
  if (reaches == 0) {
    EXPECT_THROW(checked.plan().forward(trial.sources(), trial.targets()), Error);
    checked.check();
  } else {
    checked.plan().forward(trial.sources(), trial.targets());
    cuda(cudaDeviceSynchronize());
    checked.judge(forward, trial, sample.expected);
  }
}

Index free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  cuda(cudaMemGetInfo(&free, &total));
  return static_cast<Index>(free);
}

TEST_F(CudaRuntime, APlanTakesTheWorkspaceThatItStates) {
  // The driver hands out memory in pages of 2 MiB, and a plan makes a few allocations.
  constexpr double rounding = 8 << 20;
  const Fft fft{.input = one_brick({512, 512, 256}), .type = f64};
  fft.commit();  // Its kernels stay loaded, and are no part of the workspace.
  Index stated = 0;
  for (const Workspace& workspace : fft.describe().workspace) stated += workspace.device.is_gpu() ? workspace.bytes : 0;
  ASSERT_GT(stated, Index{256} << 20) << "This test needs a plan with a large workspace.";

  const Index before = free_bytes();
  {
    const Plan plan = fft.commit();
    EXPECT_NEAR(static_cast<double>(before - free_bytes()), static_cast<double>(stated), rounding);
  }
  EXPECT_NEAR(static_cast<double>(before - free_bytes()), 0, rounding);
}

}  // namespace
}  // namespace brickfield::test
