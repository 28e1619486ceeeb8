#pragma once

#include <array>
#include <mutex>

#include "api/buffer_check.hpp"
#include "run/executor.hpp"

namespace brickfield {

struct Plan::State {
  Description description;
  double normalisation;
  /// For the executor's two schedules: forward, then backward.
  std::array<BufferCheck, 2> checks;
  Executor executor;
  /// Runs share the workspace.
  std::mutex turn{};

  void run(std::size_t direction, const Inputs& sources, const Outputs& targets, Stream stream);
};

}  // namespace brickfield
