#pragma once

#include <memory>
#include <vector>

#include "brickfield/team.hpp"
#include "brickfield/type.hpp"

namespace brickfield {

/// For each rank, the node on which it shares memory with others: its own if `BRICKFIELD_TRANSPORT` is "messages" on
/// any rank, or if the ranks cannot map each other's memory. `BRICKFIELD_NODE_RANKS` cuts nodes into smaller ones.
/// Collective.
std::vector<int> sharing_nodes(const Team& team);

/// Host memory of each rank that the other ranks of its node can load from and store to.
///
/// It is a file without a name, so nothing is left behind when a job is killed, the size of `/dev/shm` is no limit, and
/// each rank lets go of it alone.
class SharedWindow {
 public:
  struct Part {
    std::shared_ptr<void> memory;
    Index bytes = 0;

    char* data() const { return static_cast<char*>(memory.get()); }
  };

  SharedWindow() = default;

  /// Zeroed. Collective; each rank gives its own size, which may be 0. `call` names the caller in errors.
  SharedWindow(const Team& team, const std::vector<int>& nodes, Index bytes, const char* call);

  /// Empty for a rank of another node.
  const Part& of(int rank) const { return parts_[rank]; }
  const std::vector<Part>& parts() const { return parts_; }

 private:
  std::vector<Part> parts_;
};

}  // namespace brickfield
