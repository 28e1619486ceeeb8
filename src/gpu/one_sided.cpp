#include "gpu/one_sided.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

namespace brickfield::gpu_kernel {
namespace {

class StreamMover : public GpuMover {
 public:
  StreamMover(const Context& context, Modules& modules) : context_(context), modules_(modules) {}

  void load_kernels() override {
    const std::lock_guard lock(mutex_);
    if (answer_ != nullptr) return;
    const std::string source = "#include \"gpu/kernel/one_sided.hpp\"\n";
    atomic_ = modules_.kernel(source, "run_atomic");
    wait_ = modules_.kernel(source, "run_wait");
    barrier_ = modules_.kernel(source, "run_barrier");
    reduce_ = modules_.kernel(source, "run_reduce");
    const Context::Scope scope(context_);
    check(vendor::allocate_pinned(&answer_, sizeof(std::uint64_t)), "allocating pinned memory");
  }

  void copy(void* to, Index to_stride, const void* from, Index from_stride, Index count, Index bytes,
            When when) override {
    const Context::Scope scope(context_);
    // A driver takes pitches of 31 bits.
    const bool at_once = count > 1 && std::max(to_stride, from_stride) <= std::numeric_limits<int>::max();
    if (at_once) check(vendor::copy_2d(to, to_stride, from, from_stride, bytes, count, stream_of(when)), "copying");
    for (Index i = 0; i < count && !at_once; ++i) {
      check(vendor::copy(static_cast<char*>(to) + i * to_stride, static_cast<const char*>(from) + i * from_stride,
                         bytes, stream_of(when)),
            "copying");
    }
    if (when.mode == When::Mode::now) complete(when);
  }

  std::uint64_t atomic(void* variable, const AtomicCall& call, When when) override {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (call.fetches) lock.lock();
    launch(atomic_, {}, stream_of(when), variable, call.op, call.bytes, call.value, call.expected,
           call.fetches ? answer_ : nullptr);
    if (!call.fetches) return 0;
    complete(when);
    return *static_cast<std::uint64_t*>(answer_);
  }

  void reduce(const ReduceCall& call, When when) override {
    launch(reduce_, cover({call.count}, {256}, context_.properties.limits), stream_of(when), call.to, call.to_offset,
           call.from, call.from_offset, call.count, call.type, call.op);
  }

  void complete(When when) override {
    const Context::Scope scope(context_);
    check(vendor::synchronize(stream_of(when)), "waiting for a stream");
  }

  void clear(void* memory, Index bytes) override {
    const Context::Scope scope(context_);
    check(vendor::zero(memory, bytes, context_.stream()), "filling new memory");
    complete({});
  }

  void queue_wait(const void* variable, Scalar type, Compare compare, std::uint64_t value, Stream stream) override {
    launch(wait_, {}, stream, variable, type, compare, value);
  }

  void queue_barrier(const KernelHandle& handle, Stream stream) override {
    launch(barrier_, {.block = {context_.properties.warp_size}}, stream, handle);
  }

  std::string share(void* memory) override {
    const Context::Scope scope(context_);
    vendor::IpcHandle handle{};
    check(vendor::ipc_export(&handle, memory), "sharing memory");
    return {reinterpret_cast<const char*>(&handle), sizeof handle};
  }

  std::shared_ptr<void> open(const std::string& name) override {
    const Context::Scope scope(context_);
    vendor::IpcHandle handle{};
    name.copy(reinterpret_cast<char*>(&handle), sizeof handle);
    void* memory = nullptr;
    check(vendor::ipc_open(&memory, handle), "opening another process's memory");
    return {memory, [this](void* mapped) {
              const Context::Scope closing(context_);
              vendor::ipc_close(mapped);
            }};
  }

 private:
  Stream stream_of(When when) const { return when.mode == When::Mode::on_stream ? when.stream : context_.stream(); }

  template <class... Arguments>
  void launch(Function function, const Geometry& geometry, Stream stream, Arguments... arguments) const {
    const Context::Scope scope(context_);
    std::array<void*, sizeof...(arguments)> addresses{static_cast<void*>(&arguments)...};
    context_.launch(function, geometry, addresses.data(), stream);
  }

  const Context& context_;
  Modules& modules_;
  Function atomic_{}, wait_{}, barrier_{}, reduce_{};
  /// Pinned memory for the value that an atomic fetches, which one thread uses at a time.
  void* answer_ = nullptr;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<GpuMover> make_mover(const Context& context, Modules& modules) {
  return std::make_unique<StreamMover>(context, modules);
}

}  // namespace brickfield::gpu_kernel
