// A GPU plug-in whose three GPUs are the CPU, with memory that other processes can open. The last has no doubles.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <mutex>
#include <thread>

#include "brickfield/device_info.hpp"
#include "cpu/backend.hpp"
#include "device/host_memory.hpp"
#include "device/host_steps.hpp"

namespace brickfield::test {
namespace {

struct Allocation {
  Index bytes;
  int descriptor;
};

std::mutex mutex;
/// By their ends.
auto& allocations = *new std::map<const char*, Allocation>;

std::optional<Allocation> allocation_at(const void* memory) {
  const std::lock_guard lock(mutex);
  const auto found = allocations.upper_bound(static_cast<const char*>(memory));
  if (found == allocations.end() || found->first - found->second.bytes > memory) return std::nullopt;
  return found->second;
}

class MockBackend : public Backend {
 public:
  explicit MockBackend(int index) : index_(index) {}

  Engine engine() const override {
    Engine engine = cpu_->engine();
    engine.has_doubles = index_ < 2;
    return engine;
  }

  std::shared_ptr<void> allocate(Index bytes) override {
    const int descriptor = memfd_create("mock gpu", MFD_CLOEXEC);
    if (bytes > Index{1} << 32 || ftruncate(descriptor, bytes) != 0) throw Error("the mock GPU is out of memory");
    const std::shared_ptr<void> pages = map_pages(descriptor, bytes);
    const char* const end = static_cast<char*>(pages.get()) + bytes;
    const std::lock_guard lock(mutex);
    allocations[end] = {bytes, descriptor};
    return {pages.get(), [pages, end, descriptor](void* /*same*/) {
              const std::lock_guard freeing(mutex);
              allocations.erase(end);
              close(descriptor);
            }};
  }

  void copy(void* to, const void* from, Index bytes, Stream stream) override { cpu_->copy(to, from, bytes, stream); }
  void drain(Stream /*stream*/) override {}

  std::unique_ptr<Turnstile> make_turnstile() override {
    struct Open : Turnstile {
      void enter(Stream /*stream*/) override {}
      void leave(Stream /*stream*/) override {}
    };
    return std::make_unique<Open>();
  }

  Footprint footprint(const Pass& pass) const override { return cpu_->footprint(pass); }
  std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) override {
    return cpu_->prepare(passes);
  }

 private:
  int index_;
  std::shared_ptr<Backend> cpu_ = cpu::make_backend(1);
};

/// What it is asked to queue, it does at once.
class MockMover : public GpuMover {
 public:
  void copy(void* to, Index to_stride, const void* from, Index from_stride, Index count, Index bytes,
            When when) override {
    host_mover().copy(to, to_stride, from, from_stride, count, bytes, when);
  }
  std::uint64_t atomic(void* variable, const AtomicCall& call, When when) override {
    return host_mover().atomic(variable, call, when);
  }
  void reduce(const ReduceCall& call, When when) override { host_mover().reduce(call, when); }
  void complete(When when) override { host_mover().complete(when); }
  void load_kernels() override {}
  void clear(void* memory, Index bytes) override { std::memset(memory, 0, bytes); }

  void queue_wait(const void* variable, Scalar type, Compare compare, std::uint64_t value, Stream /*stream*/) override {
    const auto is_met = [&]<class T>(T /*zero*/) {
      return holds(static_cast<T>(atomic(const_cast<void*>(variable), {Atomic::fetch, sizeof(T)}, {})), compare,
                   static_cast<T>(value));
    };
    while (!host_steps::with_integer(type, is_met)) std::this_thread::yield();
  }

  void queue_barrier(const KernelHandle& handle, Stream stream) override {
    for (int rank = 0; rank < handle.size; ++rank) atomic(handle.peers[rank].counters, {Atomic::add, 8, 1}, {});
    auto* const own = handle.peers[handle.rank].counters;
    queue_wait(own, Scalar::u64, Compare::greater_equal, ++own[1] * handle.size, stream);
  }

  std::string share(void* memory) override {
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(allocation_at(memory).value().descriptor);
  }

  std::shared_ptr<void> open(const std::string& name) override {
    const int descriptor = ::open(name.c_str(), O_RDWR | O_CLOEXEC);
    std::shared_ptr<void> pages = map_pages(descriptor, lseek(descriptor, 0, SEEK_END));
    close(descriptor);
    return pages;
  }
};

class MockPlatform : public GpuPlatform {
 public:
  int count() const override { return 3; }
  DeviceInfo describe(int index) const override {
    DeviceInfo info;
    info.device = gpu(index);
    info.gpu.emplace().uuid = std::to_string(index);
    return info;
  }
  std::shared_ptr<Backend> backend(int index) override { return std::make_shared<MockBackend>(index); }
  GpuMover& mover(int index) override { return movers_.at(index); }
  std::shared_ptr<void> pin(void* /*memory*/, Index /*bytes*/, int /*gpu*/) override { return nullptr; }
  bool can_reach(const void* memory, int /*gpu*/) override { return allocation_at(memory).has_value(); }

 private:
  std::array<MockMover, 3> movers_;
};

}  // namespace
}  // namespace brickfield::test

extern "C" BRICKFIELD_API brickfield::GpuPlatform* brickfield_gpu_platform() {
  return new brickfield::test::MockPlatform;
}
