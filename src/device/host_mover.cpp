#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "cpu/kernels.hpp"
#include "device/host_steps.hpp"
#include "device/mover.hpp"

namespace brickfield {
namespace {

template <class T>
T apply(void* address, const AtomicCall& call) {
  const std::atomic_ref variable(*static_cast<T*>(address));
  const auto value = static_cast<T>(call.value);
  auto expected = static_cast<T>(call.expected);
  switch (call.op) {
    case Atomic::fetch:
      return variable.load();
    case Atomic::set:
      if (call.fetches) return variable.exchange(value);
      variable.store(value, std::memory_order_release);
      return 0;
    case Atomic::swap:
      return variable.exchange(value);
    case Atomic::compare_swap:
      variable.compare_exchange_strong(expected, value);
      return expected;
    case Atomic::add:
      return variable.fetch_add(value);
    case Atomic::bit_and:
      return variable.fetch_and(value);
    case Atomic::bit_or:
      return variable.fetch_or(value);
    default:
      return variable.fetch_xor(value);
  }
}

template <class T>
void reduce_as(const ReduceCall& call) {
  constexpr Index chunk = 512;
  std::array<T, chunk> results;
  for (Index first = 0; first < call.count; first += chunk) {
    const Index count = std::min(chunk, call.count - first);
    const auto values = [&](int rank) {
      return reinterpret_cast<const T*>(call.from.peers[rank].memory + call.from_offset) + first;
    };
    std::copy_n(values(0), count, results.begin());
    for (int rank = 1; rank < call.from.size; ++rank) {
      std::transform(results.begin(), results.begin() + count, values(rank), results.begin(),
                     [op = call.op](T a, T b) { return host_steps::combined(op, a, b); });
    }
    for (int rank = 0; rank < call.to.size; ++rank) {
      std::copy_n(results.begin(), count, reinterpret_cast<T*>(call.to.peers[rank].memory + call.to_offset) + first);
    }
  }
}

/// Stores past the caches what would not stay in them.
void move_bytes(char* to, const char* from, Index bytes) {
  const auto overlaps = [&] { return std::less<>()(from, to + bytes) && std::less<>()(to, from + bytes); };
  if (bytes < Index{32} << 20 || bytes % 4 != 0 || overlaps()) return static_cast<void>(std::memmove(to, from, bytes));
  const cpu::Kernels& kernels = cpu::kernels_for(cpu::chosen_simd(), f32);
  kernels.stream(to, from, bytes);
  kernels.fence();
}

class HostMover : public Mover {
 public:
  void copy(void* to, Index to_stride, const void* from, Index from_stride, Index count, Index bytes,
            When /*when*/) override {
    for (Index i = 0; i < count; ++i) {
      move_bytes(static_cast<char*>(to) + i * to_stride, static_cast<const char*>(from) + i * from_stride, bytes);
    }
  }

  std::uint64_t atomic(void* variable, const AtomicCall& call, When /*when*/) override {
    return call.bytes == 4 ? apply<std::uint32_t>(variable, call) : apply<std::uint64_t>(variable, call);
  }

  void reduce(const ReduceCall& call, When /*when*/) override {
    host_steps::with_scalar(call.type, [&]<class T>(T /*zero*/) { reduce_as<T>(call); });
  }

  void complete(When /*when*/) override { std::atomic_thread_fence(std::memory_order_seq_cst); }
};

}  // namespace

Mover& host_mover() {
  static auto* const only = new HostMover;  // Never destroyed: memory may be used during exit.
  return *only;
}

}  // namespace brickfield
