#pragma once

#include <memory>
#include <span>
#include <vector>

#include "brickfield/field.hpp"

namespace brickfield {

/// Zeroed memory for this process's bricks of a field, each on its brick's device, from the team's symmetric heap.
/// Optional: plans take any memory, but between arrays the ranks of a node work on each other's bricks directly.
///
///     Array spectrum{plan.output(), c128};
///     plan.forward(density, spectrum);
class BRICKFIELD_API Array {
 public:
  struct State;

  /// Collective. If any rank lacks the memory, all get the same `Error`.
  Array(const Field& field, Type type);
  Array(Array&&) = default;
  Array& operator=(Array&&) = default;

  const Field& field() const { return field_; }
  Type type() const { return type_; }

  /// The buffer of a local brick, aligned to 64 bytes at least. Null for an empty brick. A planar brick's imaginary
  /// parts follow its `buffer_size()` real parts.
  void* data(std::size_t brick = 0) const;

  /// The size of that buffer: `buffer_size()` elements.
  Index bytes(std::size_t brick = 0) const;

  /// Fills a brick's whole buffer from `bytes(brick)` bytes of host memory, after work queued on `stream`.
  void write(std::size_t brick, const void* from, Stream stream = nullptr);

  /// Copies a brick's whole buffer to host memory, after work queued on `stream`.
  void read(std::size_t brick, void* to, Stream stream = nullptr) const;

  /// What a plan takes: one pointer for each local brick, or two if the array is planar.
  std::span<void* const> buffers() const { return buffers_; }

  /// The library's own view of it.
  const State& state() const { return *state_; }

 private:
  Field field_;
  Type type_;
  std::shared_ptr<const State> state_;
  std::vector<void*> buffers_;
};

}  // namespace brickfield
