// For the GPUs of tests/mock_gpu, whose memory the host can read and whose streams do everything at once.
#include <cstring>

#include "brickfield/array.hpp"
#include "team/harness/gpu_runtime.hpp"

namespace brickfield::test {
namespace {

class MockRuntime : public GpuRuntime {
 public:
  Index total_bytes() override { return Index{64} << 20; }

  std::shared_ptr<void> allocate(Index bytes, Device device) override {
    const auto array = std::make_shared<Array>(Field::whole({bytes / 4 + 1}, Team::self(), {.device = device}), f32);
    return {array, array->data()};
  }

  void copy(void* to, const void* from, Index bytes) override { std::memcpy(to, from, bytes); }
  Stream stream() override { return nullptr; }

  void upload_late(void* to, const void* from, Index bytes) override {
    if (bytes > 0) copy(to, from, bytes);
  }

  void wait_for_stream() override {}
};

}  // namespace

GpuRuntime& gpu_runtime() {
  static MockRuntime runtime;
  return runtime;
}

}  // namespace brickfield::test
