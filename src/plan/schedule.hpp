#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "plan/pass.hpp"

namespace brickfield {

/// Tells the other ranks of the node that this rank's earlier passes are done with all inboxes.
struct Signal {};

/// Waits until each other rank of the node has signalled as often as this one, counting earlier runs.
struct Wait {};

/// Waits for the work queued on this rank's GPUs.
struct Drain {};

/// Bytes of the send or the receive buffer. Two ranks list the messages between them in the same order.
struct Message {
  int peer;
  Index offset;
  Index bytes;
};

/// Starts all its messages and waits for them.
struct Transfer {
  std::vector<Message> sends;
  std::vector<Message> receives;
};

using Node = std::variant<Pass, Signal, Wait, Drain, Transfer>;

/// What one rank does in one direction of an operation, in order.
struct Schedule {
  std::vector<Node> nodes;
  /// The bytes that this rank needs in each of its workspace buffers.
  std::map<Buffer, Index> workspace;
  /// The same on all ranks.
  int exchanges = 0;
  /// Whether its passes name other ranks' sources and targets. The same on all ranks.
  bool is_direct = false;

  void reserve(const Buffer& buffer, Index bytes);
  std::vector<const Pass*> passes() const;
};

/// One line for each node.
std::string to_string(const Schedule& schedule, int rank);

}  // namespace brickfield
