// The entry point of the CUDA plug-in, and of the HIP one.

#include <map>
#include <mutex>

#include "gpu/one_sided.hpp"
#include "gpu/properties.hpp"

namespace brickfield::gpu_kernel {
namespace {

class EventTurnstile : public Turnstile {
 public:
  explicit EventTurnstile(const Context& context) : context_(context) {
    const Context::Scope scope(context);
    check(vendor::make_event(&event_), "making an event");
  }
  EventTurnstile(const EventTurnstile&) = delete;
  EventTurnstile& operator=(const EventTurnstile&) = delete;
  ~EventTurnstile() override { vendor::destroy_event(event_); }

  void enter(Stream stream) override {
    const Context::Scope scope(context_);
    check(vendor::is_capturing(stream, &is_captured_), "looking at a stream");
    if (!is_captured_) check(vendor::wait_for(event_, stream), "ordering streams");
  }

  void leave(Stream stream) override {
    const Context::Scope scope(context_);
    if (!is_captured_) check(vendor::record(event_, stream), "ordering streams");
  }

 private:
  const Context& context_;
  vendor::Event event_ = nullptr;
  bool is_captured_ = false;
};

class GpuBackend : public Backend {
 public:
  explicit GpuBackend(int index) : context_(index), modules_(context_) {}

  const Context& context() const { return context_; }
  GpuMover& mover() const { return *mover_; }

  Engine engine() const override { return context_.engine; }

  std::shared_ptr<void> allocate(Index bytes) override { return context_.allocate(bytes); }

  void copy(void* to, const void* from, Index bytes, Stream stream) override {
    const Context::Scope scope(context_);
    check(vendor::copy(to, from, bytes, stream), "copying");
    drain(stream);
  }

  void drain(Stream stream) override {
    const Context::Scope scope(context_);
    check(vendor::synchronize(stream), "waiting for a stream");
  }

  std::unique_ptr<Turnstile> make_turnstile() override { return std::make_unique<EventTurnstile>(context_); }

  Footprint footprint(const Pass& pass) const override { return {Words::table_bytes(pass, blueprint_of(pass)), 0}; }

  std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) override {
    std::vector<Blueprint> blueprints;
    for (const Pass* pass : passes) blueprints.push_back(blueprint_of(*pass));
    const std::vector<Functions> functions = modules_.load(blueprints);
    std::vector<std::unique_ptr<Kernel>> kernels;
    for (std::size_t i = 0; i < passes.size(); ++i) {
      kernels.push_back(std::make_unique<Launch>(*passes[i], blueprints[i], functions[i], context_));
    }
    return kernels;
  }

 private:
  Blueprint blueprint_of(const Pass& pass) const {
    const GpuInfo& gpu = context_.properties;
    return {pass, context_.engine, {gpu.vendor, gpu.warp_size, gpu.registers_per_block, gpu.limits.threads_per_block}};
  }

  Context context_;
  Modules modules_;
  std::unique_ptr<GpuMover> mover_ = make_mover(context_, modules_);
};

class Platform : public GpuPlatform {
 public:
  Platform() {
    check(vendor::start(0), "starting");
    check(vendor::count_gpus(&count_), "counting GPUs");
    if (count_ == 0) throw Error(std::string(vendor::name) + " finds no GPU");
  }

  int count() const override { return count_; }

  DeviceInfo describe(int index) const override { return describe_gpu(index); }

  std::shared_ptr<Backend> backend(int index) override { return opened(index); }

  GpuMover& mover(int index) override { return opened(index)->mover(); }

  std::shared_ptr<void> pin(void* memory, Index bytes, int gpu) override {
    const Context& context = opened(gpu)->context();
    const Context::Scope scope(context);
    check(vendor::pin(memory, bytes), "pinning host memory");
    return {memory, [&context](void* pinned_memory) {
              const Context::Scope unpinning(context);
              vendor::unpin(pinned_memory);
            }};
  }

  bool can_reach(const void* memory, int gpu) override {
    const Context& context = opened(gpu)->context();
    const Context::Scope scope(context);
    return vendor::is_mapped(memory) || attribute_of(gpu, vendor::reaches_pageable_memory) != 0;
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
  return new brickfield::gpu_kernel::Platform;
}
