#pragma once

#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "run/workspace.hpp"
#include "team/node_barrier.hpp"

namespace brickfield {

/// The memory that schedules need when they take turns.
struct Needs {
  Needs(std::span<const Schedule> schedules, const Backends& backends);

  std::map<Buffer, Index> buffers;
  /// The largest tiles and the sum of the tables.
  std::map<Device, Footprint> passes;

  std::map<Device, Index> totals() const;
};

/// Holds all that some schedules need, and runs them, one at a time.
class Executor {
 public:
  /// Collective.
  Executor(std::span<const Schedule> schedules, const Needs& needs, const Team& team, const Machine& machine,
           Backends backends);

  /// A schedule of one pass between two of the caller's buffers, which needs no workspace.
  struct Shortcut {
    Kernel::Shortcut run = nullptr;
    const Kernel* kernel = nullptr;
    /// Where the contiguous source and target begin in their buffers, and their sizes, in bytes.
    Index source_offset = 0, source_bytes = 0, target_offset = 0, target_bytes = 0;
  };
  Shortcut shortcut(const Schedule& schedule, std::size_t number) const;

  /// `stream` belongs to the rank's first GPU; others use their default streams.
  void run(std::size_t schedule, std::span<const void* const> sources, std::span<void* const> targets, Stream stream);

 private:
  /// The addresses of a view's pieces, of which those in the caller's buffers are filled in for each run.
  struct Addresses {
    std::vector<char*> values;
    std::vector<std::pair<std::size_t, Buffer>> from_caller;
  };

  struct PassStep {
    std::unique_ptr<Kernel> kernel;
    Addresses sources;
    Addresses targets;
    char* tiles;
    bool takes_stream;
  };

  using TransferStep = std::function<void(const char*, char*)>;
  using Step = std::variant<PassStep, Signal, Wait, Drain, TransferStep>;

  Addresses addresses_of(const View& view) const;
  void add_steps(std::span<const Schedule> schedules);

  Team team_;
  Backends backends_;
  Device first_gpu_;
  WorkspaceMemory workspace_;
  std::optional<NodeBarrier> barrier_;
  std::map<Device, std::shared_ptr<void>> tiles_;
  std::vector<std::vector<Step>> steps_;
  /// For each schedule, whether it keeps anything in a GPU's memory that another run would overwrite.
  std::vector<bool> takes_turns_;
  std::unique_ptr<Turnstile> turnstile_;
};

}  // namespace brickfield
