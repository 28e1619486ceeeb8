// The CUDA plug-in's entry point.

#include <map>
#include <mutex>

#include "gpu/modules.hpp"

namespace brickfield::gpu_kernel {
namespace {

class EventTurnstile : public Turnstile {
 public:
  explicit EventTurnstile(const Context& context) : context_(context) {
    const Context::Scope scope(context);
    check(cuEventCreate(&event_, CU_EVENT_DISABLE_TIMING), "making an event");
  }
  EventTurnstile(const EventTurnstile&) = delete;
  EventTurnstile& operator=(const EventTurnstile&) = delete;
  ~EventTurnstile() override { cuEventDestroy(event_); }

  void enter(Stream stream) override {
    const Context::Scope scope(context_);
    CUstreamCaptureStatus status{};
    check(cuStreamIsCapturing(static_cast<CUstream>(stream), &status), "looking at a stream");
    is_captured_ = status != CU_STREAM_CAPTURE_STATUS_NONE;
    if (!is_captured_) check(cuStreamWaitEvent(static_cast<CUstream>(stream), event_, 0), "ordering streams");
  }

  void leave(Stream stream) override {
    const Context::Scope scope(context_);
    if (!is_captured_) check(cuEventRecord(event_, static_cast<CUstream>(stream)), "ordering streams");
  }

 private:
  const Context& context_;
  CUevent event_ = nullptr;
  bool is_captured_ = false;
};

class GpuBackend : public Backend {
 public:
  explicit GpuBackend(int index) : context_(index), modules_(context_) {}

  const Context& context() const { return context_; }

  Engine engine() const override { return context_.engine; }

  std::shared_ptr<void> allocate(Index bytes) override { return context_.allocate(bytes); }

  void copy(void* to, const void* from, Index bytes, Stream stream) override {
    const Context::Scope scope(context_);
    check(cuMemcpyAsync(reinterpret_cast<CUdeviceptr>(to), reinterpret_cast<CUdeviceptr>(from), bytes,
                        static_cast<CUstream>(stream)),
          "copying");
    drain(stream);
  }

  void drain(Stream stream) override {
    const Context::Scope scope(context_);
    check(cuStreamSynchronize(static_cast<CUstream>(stream)), "waiting for a stream");
  }

  std::unique_ptr<Turnstile> make_turnstile() override { return std::make_unique<EventTurnstile>(context_); }

  Footprint footprint(const Pass& pass) const override {
    return {Words::table_bytes(pass, Blueprint(pass, context_.engine)), 0};
  }

  std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) override {
    std::vector<Blueprint> blueprints;
    for (const Pass* pass : passes) blueprints.emplace_back(*pass, context_.engine);
    const std::vector<Functions> functions = modules_.load(blueprints);
    std::vector<std::unique_ptr<Kernel>> kernels;
    for (std::size_t i = 0; i < passes.size(); ++i) {
      kernels.push_back(std::make_unique<Launch>(*passes[i], blueprints[i], functions[i], context_));
    }
    return kernels;
  }

 private:
  Context context_;
  Modules modules_;
};

class CudaPlatform : public GpuPlatform {
 public:
  CudaPlatform() {
    check(cuInit(0), "starting");
    check(cuDeviceGetCount(&count_), "counting GPUs");
    if (count_ == 0) throw Error("CUDA finds no GPU");
  }

  int count() const override { return count_; }

  std::shared_ptr<Backend> backend(int index) override { return opened(index); }

  std::shared_ptr<void> pin(void* memory, Index bytes, int gpu) override {
    const Context& context = opened(gpu)->context();
    const Context::Scope scope(context);
    check(cuMemHostRegister(memory, bytes, CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP),
          "pinning host memory");
    return {memory, [&context](void* pinned_memory) {
              const Context::Scope unpinning(context);
              cuMemHostUnregister(pinned_memory);
            }};
  }

  bool can_reach(const void* memory, int gpu) override {
    const Context& context = opened(gpu)->context();
    const Context::Scope scope(context);
    CUdeviceptr address = 0;
    return cuPointerGetAttribute(&address, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                 reinterpret_cast<CUdeviceptr>(memory)) == CUDA_SUCCESS ||
           context.attribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) != 0;
  }

 private:
  const std::shared_ptr<GpuBackend>& opened(int index) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<GpuBackend>& backend = backends_[index];
    if (!backend) backend = std::make_shared<GpuBackend>(index);
    return backend;
  }

  int count_ = 0;
  std::mutex mutex_;
  std::map<int, std::shared_ptr<GpuBackend>> backends_;
};

}  // namespace
}  // namespace brickfield::gpu_kernel

/// The platform is never destroyed, so that plans and arrays may outlive the driver's own shutdown.
extern "C" BRICKFIELD_API brickfield::GpuPlatform* brickfield_gpu_platform() {
  return new brickfield::gpu_kernel::CudaPlatform;
}
