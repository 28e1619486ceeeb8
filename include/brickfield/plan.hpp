#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "brickfield/array.hpp"

namespace brickfield {

/// The buffers of one call, one for each local brick and in their order: a pointer, a braced list or a vector of
/// pointers, or an `Array`. It refers to the list that it was made from, so use it only as an argument.
template <class Pointer>
class BasicBuffers {
 public:
  BasicBuffers() = default;
  BasicBuffers(Pointer buffer) : single_(buffer), size_(1) {}
  BasicBuffers(std::initializer_list<Pointer> buffers) : list_(std::data(buffers)), size_(buffers.size()) {}
  template <class Element>
  requires std::is_void_v<Element> && std::is_convertible_v<Element*, Pointer> BasicBuffers(
      const std::vector<Element*>& buffers)
      : list_(buffers.data()), size_(buffers.size()) {}
  BasicBuffers(const Array& array) : list_(array.buffers().data()), size_(array.buffers().size()), array_(&array) {}

  std::span<const Pointer> list() const { return {list_ != nullptr ? list_ : &single_, size_}; }

  /// The array that the buffers came from, if any.
  const Array* array() const { return array_; }

 private:
  Pointer single_ = nullptr;
  const Pointer* list_ = nullptr;
  std::size_t size_ = 0;
  const Array* array_ = nullptr;
};

using Inputs = BasicBuffers<const void*>;
using Outputs = BasicBuffers<void*>;

/// How a plan may use the machine.
struct Options {
  /// The most CPU threads to use. Default: `OMP_NUM_THREADS`, or else this rank's share of the node's cores.
  int threads = 0;
};

/// Memory that a plan holds on one device of this process: workspace, tiles and tables.
struct Workspace {
  Device device;
  Index bytes = 0;
};

/// What a plan does on this process.
struct Description {
  Field input;
  Field output;
  /// How often data changes its owner in one transform. The same on all ranks.
  int exchanges = 0;
  /// The passes that this rank runs in a forward transform.
  int passes = 0;
  /// One entry for each device that needs any.
  std::vector<Workspace> workspace;
  /// The forward and backward schedules and the workspace, for people to read.
  std::string text;
};

/// A committed operation, to run any number of times on any buffers. Copies name the same plan. Its runs take
/// turns, on different threads and streams too; only the replays of a graph have to be ordered by the caller.
///
/// Running is collective over the fields' team and allocates nothing. Buffers are checked on each rank alone. With all
/// bricks on one GPU of one process the work is queued on `stream`; otherwise it is complete on return.
class BRICKFIELD_API Plan {
 public:
  struct State;
  explicit Plan(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// Transforms from the input field to the output field.
  void forward(const Inputs& input, const Outputs& output, Stream stream = nullptr) const;

  /// Transforms from the output field to the input field.
  void backward(const Inputs& output, const Outputs& input, Stream stream = nullptr) const;

  const Field& input() const { return describe().input; }
  const Field& output() const { return describe().output; }

  /// The factor by which `forward` followed by `backward` multiplies the data, scales included.
  double normalisation() const;

  const Description& describe() const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace brickfield
