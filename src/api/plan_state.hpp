#pragma once

#include <array>
#include <mutex>

#include "api/buffer_check.hpp"
#include "run/executor.hpp"

namespace brickfield {

struct [[gnu::visibility("hidden")]] Plan::State {
  Description description;
  double normalisation;
  /// Forward, then backward.
  std::array<BufferCheck, 2> checks;
  Executor executor;
  bool in_place;
  /// Whether each run has to bring its areas.
  bool borrows;
  bool arrays_only;
  /// For each direction, the executor's schedule for any buffers and its direct one; -1 if it has none.
  std::array<int, 2> general;
  std::array<int, 2> direct;
  /// If it has a direct schedule: where the ranks show one another which arrays they were given.
  std::optional<NodeBarrier> roll_call{};
  std::array<Executor::Shortcut, 2> shortcuts{};
  /// Held for a whole run, unless it shares nothing with others.
  std::mutex turn{};

  /// Runs a short pass at once if it is plain to see that the buffers are right. Returns whether it did.
  bool take_shortcut(std::size_t direction, const Inputs& sources, const Outputs& targets) const;
  void run(std::size_t direction, const Inputs& sources, const Outputs& targets, Stream stream,
           std::span<const WorkArea> areas = {});
};

}  // namespace brickfield
