#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "brickfield/one_sided.hpp"

namespace brickfield {

constexpr Index size_of(Scalar type) {
  return type == Scalar::c128 ? 16 : type == Scalar::i32 || type == Scalar::u32 || type == Scalar::f32 ? 4 : 8;
}

/// An atomic operation on the bits of a variable.
struct AtomicCall {
  Atomic op;
  /// 4 or 8.
  Index bytes;
  std::uint64_t value = 0;
  std::uint64_t expected = 0;
  /// Whether the caller waits for the bits from before.
  bool fetches = false;
};

/// Combines `count` values at the same offset of each rank's part, and stores the results in each rank's part of
/// another.
struct ReduceCall {
  KernelHandle to;
  Index to_offset;
  KernelHandle from;
  Index from_offset;
  Index count;
  Scalar type;
  Reduction op;
};

/// One-sided operations on memory that a device can address, its own or another process's. Those of one stream, and
/// those without one, each take place in order.
class Mover {
 public:
  virtual ~Mover() = default;

  /// `count` runs of `bytes`.
  virtual void copy(void* to, Index to_stride, const void* from, Index from_stride, Index count, Index bytes,
                    When when) = 0;
  virtual std::uint64_t atomic(void* variable, const AtomicCall& call, When when) = 0;
  virtual void reduce(const ReduceCall& call, When when) = 0;

  /// Waits for the work on the stream, or if there is none for the mover's own.
  virtual void complete(When when) = 0;
};

/// The mover of a GPU, which can also share its memory with the other processes of its node.
class GpuMover : public Mover {
 public:
  /// Has to come before atomics, reductions, waits and barriers.
  virtual void load_kernels() = 0;

  virtual void clear(void* memory, Index bytes) = 0;
  virtual void queue_wait(const void* variable, Scalar type, Compare compare, std::uint64_t value, Stream stream) = 0;
  virtual void queue_barrier(const KernelHandle& handle, Stream stream) = 0;

  /// A name for a whole allocation of the GPU's back end, and that allocation in another process.
  virtual std::string share(void* memory) = 0;
  virtual std::shared_ptr<void> open(const std::string& name) = 0;
};

Mover& host_mover();

}  // namespace brickfield
