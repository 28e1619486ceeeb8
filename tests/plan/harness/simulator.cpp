#include "plan/harness/simulator.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "plan/harness/fault.hpp"
#include "plan/harness/guarded_memory.hpp"
#include "plan/harness/pass_rules.hpp"

namespace brickfield::test {
namespace {

using Place = brickfield::Buffer;

/// A node, and the buffers that it was called with.
struct Task {
  const Node* node;
  Call* call;
};

/// A rank's own thread, or the queue of one of its GPUs.
using Actor = std::pair<int, Device>;

struct Rank {
  int signals = 0;
  /// Whether the `Transfer` at the head of its tasks has begun, and how many of its messages are still under way.
  bool is_transferring = false;
  std::size_t open_messages = 0;
};

/// The messages from one rank to another that only one side has started.
struct Channel {
  std::deque<Message> sends;
  std::deque<Message> receives;
};

class Simulator {
 public:
  Simulator(std::vector<Call>& calls, const std::vector<int>& nodes, const PassRunner& run_pass)
      : nodes_(nodes), run_pass_(run_pass), ranks_(nodes.size()) {
    std::map<Place, Index> sizes;
    for (Call& call : calls) {
      for (const auto& [rank, schedule] : call.leg->schedules) {
        for (const auto& [place, bytes] : schedule.workspace) sizes[place] = std::max(sizes[place], bytes);
        for (const Node& node : schedule.nodes) tasks_[{rank, host}].push_back({&node, &call});
        for (const Pass* pass : schedule.passes()) tasks_.try_emplace({rank, pass->device});
      }
    }
    for (const auto& [place, bytes] : sizes) workspace_.emplace(place, bytes);
  }

  /// The first actor that can go on does. Their order changes now and then, so some get as far ahead as they can.
  void run(Random& random) {
    std::vector<Actor> actors;
    actors.reserve(tasks_.size());
    for (const auto& [actor, tasks] : tasks_) actors.push_back(actor);
    const int patience = random.pick<int>({1, 8, 40, 1000});
    random.shuffle(actors);
    while (std::ranges::any_of(actors, [&](const Actor& actor) { return advance(actor); })) {
      if (random.one_in(patience)) random.shuffle(actors);
    }
    for (const auto& [actor, tasks] : tasks_) require(tasks.empty(), "The ranks wait for each other for ever.");
    for (const auto& [place, memory] : workspace_)
      require(memory.margins_are_intact(), "A store missed the workspace.");
  }

 private:
  bool advance(const Actor& actor) {
    const auto& [rank, device] = actor;
    std::deque<Task>& tasks = tasks_.at(actor);
    if (tasks.empty()) return false;
    const Task task = tasks.front();
    if (const Pass* pass = std::get_if<Pass>(task.node)) {
      if (pass->device == device) {
        execute(*pass, *task.call);
      } else {
        tasks_.at({rank, pass->device}).push_back(task);
      }
    } else if (const Transfer* transfer = std::get_if<Transfer>(task.node)) {
      if (!std::exchange(ranks_[rank].is_transferring, true)) {
        start(*transfer, rank);
        return true;
      }
      if (ranks_[rank].open_messages > 0) return false;
      ranks_[rank].is_transferring = false;
    } else if (std::holds_alternative<Signal>(*task.node)) {
      ++ranks_[rank].signals;
    } else if (std::holds_alternative<Wait>(*task.node) ? is_ahead_of_node(rank) : has_queued_work(rank)) {
      return false;
    }
    tasks.pop_front();
    return true;
  }

  bool is_ahead_of_node(int rank) const {
    for (std::size_t peer = 0; peer < ranks_.size(); ++peer) {
      if (nodes_[peer] == nodes_[rank] && ranks_[peer].signals < ranks_[rank].signals) return true;
    }
    return false;
  }

  bool has_queued_work(int rank) const {
    return std::ranges::any_of(tasks_, [&](const auto& entry) {
      return entry.first.first == rank && entry.first.second.is_gpu() && !entry.second.empty();
    });
  }

  char* address_of(const Place& place, std::size_t plane, Call& call) {
    if (place.is_workspace()) return workspace_.at(place).data();
    std::vector<Trial>& trials = call.trials.at(place.rank);
    const auto pointers = [&](Trial& trial) {
      return place.space == Space::source ? trial.sources() : trial.targets();
    };
    const std::size_t each = pointers(trials[0]).size();
    return static_cast<char*>(pointers(trials.at(place.index / each)).at(place.index % each + plane));
  }

  std::vector<char*> addresses_of(const View& view, Call& call) {
    std::vector<char*> addresses;
    for (std::size_t plane = 0; plane < (view.encoding.planar ? 2U : 1U); ++plane) {
      for (const Piece& piece : view.pieces) addresses.push_back(address_of(piece.buffer, plane, call));
    }
    return addresses;
  }

  void execute(const Pass& pass, Call& call) {
    const std::vector<char*> sources = addresses_of(pass.source, call);
    const std::vector<char*> targets = addresses_of(pass.target, call);
    check_tiles_are_independent(pass, sources, targets);
    run_pass_(pass, sources, targets);
  }

  void start(const Transfer& transfer, int rank) {
    ranks_[rank].open_messages = transfer.sends.size() + transfer.receives.size();
    for (const Message& message : transfer.sends) {
      channels_[{rank, message.peer}].sends.push_back(message);
      deliver(rank, message.peer);
    }
    for (const Message& message : transfer.receives) {
      channels_[{message.peer, rank}].receives.push_back(message);
      deliver(message.peer, rank);
    }
  }

  /// Nothing is buffered on the way: a send ends only once its receive has begun.
  void deliver(int from, int to) {
    auto& [sends, receives] = channels_[{from, to}];
    if (sends.empty() || receives.empty()) return;
    std::memcpy(workspace_.at(Place::workspace(Space::receive, to, host)).data() + receives.front().offset,
                workspace_.at(Place::workspace(Space::send, from, host)).data() + sends.front().offset,
                sends.front().bytes);
    sends.pop_front();
    receives.pop_front();
    --ranks_[from].open_messages;
    --ranks_[to].open_messages;
  }

  const std::vector<int>& nodes_;
  const PassRunner& run_pass_;
  std::vector<Rank> ranks_;
  std::map<Actor, std::deque<Task>> tasks_;
  std::map<std::pair<int, int>, Channel> channels_;
  std::map<Place, GuardedMemory> workspace_;
};

}  // namespace

void simulate(std::vector<Call>& calls, const std::vector<int>& nodes, const PassRunner& run_pass, Random& random) {
  Simulator(calls, nodes, run_pass).run(random);
}

}  // namespace brickfield::test
