#pragma once

#include <map>
#include <memory>
#include <vector>

#include "brickfield/team.hpp"
#include "device/backend.hpp"
#include "plan/schedule.hpp"

namespace brickfield {

/// The back end of each device in `Machine::engines`.
using Backends = std::map<Device, std::shared_ptr<Backend>>;

/// Runs `work` through `Team::agree`, and says in an error on which rank it arose.
void on_each_rank(const Team& team, const char* call, const std::function<void()>& work);

/// The workspace buffers of one plan: this rank's, and the inboxes of the other ranks of its node.
class WorkspaceMemory {
 public:
  /// `sizes` are this rank's. Collective.
  WorkspaceMemory(const std::map<Buffer, Index>& sizes, const Team& team, const Machine& machine,
                  const Backends& backends);

  /// Null if the buffer is empty.
  char* address(const Buffer& buffer) const;

 private:
  struct Block {
    std::shared_ptr<void> memory;
    Index bytes;
    /// Ends before the memory does.
    std::shared_ptr<void> pin{};
  };

  std::map<Buffer, Block> blocks_;
};

}  // namespace brickfield
