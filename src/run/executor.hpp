#pragma once

#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "run/workspace.hpp"
#include "team/node_barrier.hpp"

namespace brickfield {

/// Holds all that some schedules need, and runs them.
class Executor {
 public:
  /// Collective. With `borrows`, it has no areas of its own.
  Executor(std::span<const Schedule> schedules, Needs needs, bool borrows, const Team& team, const Machine& machine,
           Backends backends);

  const Needs& needs() const { return needs_; }

  /// A schedule of one pass between two of the caller's buffers, which needs no workspace.
  struct Shortcut {
    Kernel::Shortcut run = nullptr;
    const Kernel* kernel = nullptr;
    /// Where the contiguous source and target begin in their buffers, and their sizes, in bytes.
    Index source_offset = 0, source_bytes = 0, target_offset = 0, target_bytes = 0;
  };
  Shortcut shortcut(const Schedule& schedule, std::size_t number) const;

  /// For each rank, its buffers of one array as this process reaches them.
  using Mapped = const std::vector<std::vector<void*>>*;

  struct Operands {
    std::span<const void* const> sources;
    std::span<void* const> targets;
    /// For a direct schedule, one for each array.
    std::span<const Mapped> source_reach;
    std::span<const Mapped> target_reach;
  };

  /// A run that knows all its addresses.
  struct Run {
    std::size_t schedule;
    std::span<char* const> addresses;
    bool takes_turns;
  };

  /// `lent` is empty, or has an area for each device that needs one. The run is valid until the next call, unless it
  /// has areas and `Needs::runs_at_once`.
  Run bind(std::size_t schedule, const Operands& operands, std::span<const WorkArea> lent);

  /// `stream` belongs to the rank's first GPU; others use their default streams.
  void run(const Run& run, Stream stream);

 private:
  /// How a run finds an address: as one of the caller's buffers, at an offset in an area, or ready made.
  struct Binding {
    enum class Base { source, target, area, none };
    Base base;
    std::size_t which;
    Index offset = 0;
    char* address = nullptr;
    /// The other rank whose source or target it is, or -1.
    int rank = -1;
  };

  /// Steps take their addresses in turn: a pass those of its sources, its targets and its tiles, and a transfer two.
  struct PassStep {
    std::shared_ptr<Kernel> kernel;
    std::size_t sources;
    std::size_t targets;
    bool takes_stream;
  };

  using TransferStep = std::function<void(const char*, char*)>;
  using Step = std::variant<PassStep, Signal, Wait, Drain, TransferStep>;

  struct Program {
    std::vector<Step> steps;
    std::vector<Binding> bindings;
    /// Whether it keeps anything in a GPU's memory that another run would overwrite: in an area, or elsewhere.
    bool uses_area = false;
    bool uses_maps = false;
  };

  std::size_t area_of(Device device) const;
  Binding binding_of(const Buffer& buffer) const;
  /// `planned` is the view that the kernel was made for.
  std::size_t add_bindings(const View& view, const View& planned, Program& program) const;
  void add_programs(std::span<const Schedule> schedules);

  Team team_;
  Backends backends_;
  Device first_gpu_;
  Needs needs_;
  WorkspaceMemory workspace_;
  std::optional<NodeBarrier> barrier_;
  std::vector<Program> programs_;
  /// Of the current run: where each area begins, and its addresses.
  std::vector<char*> areas_;
  std::vector<char*> addresses_;
  std::unique_ptr<Turnstile> turnstile_;
};

}  // namespace brickfield
