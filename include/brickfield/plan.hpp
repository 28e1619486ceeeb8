#pragma once

#include <memory>
#include <string>
#include <vector>

#include "brickfield/buffers.hpp"

namespace brickfield {

/// How a plan may use the machine.
struct Options {
  /// The most CPU threads to use. Default: `OMP_NUM_THREADS`, or else this rank's share of the node's cores.
  int threads = 0;
  /// Gives the same bits for any number of ranks, layout and batch size, on one kind of device and SIMD target.
  /// All ranks must agree on it.
  bool reproducible = false;
  /// Leaves `Description::external_workspace` unallocated, so that each run has to bring it.
  bool external_workspace = false;
  /// Promises that every call passes `Array`s, and refuses any other. Where the plan has a schedule between arrays,
  /// it then holds no buffers for exchanges. All ranks must agree on it.
  bool arrays_only = false;
};

/// Memory that a plan needs on one device of this process: workspace, tiles and tables.
struct Workspace {
  Device device;
  Index bytes = 0;
};

/// Memory that the caller lends to one run, of any alignment and contents. On a GPU it is in use until the run's work
/// on the stream is done.
struct WorkArea {
  Device device;
  void* memory = nullptr;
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
  /// The elements of the output.
  Type output_type = c128;
  /// The part of `workspace` that a run may bring. Tables, and memory that other ranks or devices reach, are always
  /// the plan's own.
  std::vector<Workspace> external_workspace{};
};

/// A committed operation, to run any number of times on any buffers. Copies name the same plan. Its runs take
/// turns, on different threads and streams too, unless each brings its workspace and the team is one process. Only the
/// replays of a graph have to be ordered by the caller.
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

  /// The same, with an area for each entry of `Description::external_workspace`.
  void forward(const Inputs& input, const Outputs& output, Stream stream, const std::vector<WorkArea>& areas) const;
  void backward(const Inputs& output, const Outputs& input, Stream stream, const std::vector<WorkArea>& areas) const;

  /// Throw what `forward` and `backward` would throw for these buffers on this rank, and run nothing. Not collective.
  void check_forward(const Inputs& input, const Outputs& output) const;
  void check_backward(const Inputs& output, const Outputs& input) const;

  const Field& input() const { return describe().input; }
  const Field& output() const { return describe().output; }

  /// The factor by which `forward` followed by `backward` multiplies the data, scales included.
  double normalisation() const;

  const Description& describe() const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace brickfield
