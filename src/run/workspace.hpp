#pragma once

#include <map>
#include <memory>
#include <vector>

#include "brickfield/team.hpp"
#include "run/needs.hpp"
#include "team/agreement.hpp"

namespace brickfield {

/// The workspace of one plan: this rank's, and the inboxes of the other ranks of its node.
class WorkspaceMemory {
 public:
  /// Collective. With `borrows`, it leaves out the areas.
  WorkspaceMemory(const Needs& needs, bool borrows, const Team& team, const Machine& machine, const Backends& backends);

  char* area(std::size_t number) const { return static_cast<char*>(areas_[number].get()); }

  /// Of a buffer that lies in no area. Null if it is empty.
  char* address(const Buffer& buffer) const;

 private:
  struct Block {
    std::shared_ptr<void> memory;
    Index bytes;
    /// Ends before the memory does.
    std::shared_ptr<void> pin{};
  };

  void share_on_gpus(const std::map<Buffer, Index>& sizes, const Team& team, const Machine& machine);

  std::map<Buffer, Block> blocks_;
  std::vector<std::shared_ptr<void>> areas_;
};

}  // namespace brickfield
