#include "brickfield/plan.hpp"

#include <algorithm>
#include <cstring>

#include "api/plan_state.hpp"

namespace brickfield {

namespace {

/// Whether all ranks name the same arrays. Collective.
bool all_have(NodeBarrier& barrier, std::uint64_t key) {
  const KernelHandle notes = barrier.exchange(&key, sizeof key);
  const auto agrees = [&](const KernelPeer& note) { return std::memcmp(note.memory, &key, sizeof key) == 0; };
  return key != 0 && std::all_of(notes.peers, notes.peers + notes.size, agrees);
}

}  // namespace

inline bool Plan::State::take_shortcut(std::size_t direction, const Inputs& sources, const Outputs& targets) const {
  const Executor::Shortcut& shortcut = shortcuts[direction];
  if (shortcut.run == nullptr || sources.list().size() != 1 || targets.list().size() != 1) return false;
  const auto* source = static_cast<const char*>(sources.list()[0]);
  auto* target = static_cast<char*>(targets.list()[0]);
  if (source == nullptr || target == nullptr) return false;
  if (sources.array() != nullptr || targets.array() != nullptr) checks[direction].check_arrays(sources, targets);
  const bool is_same = source == target;
  source += shortcut.source_offset;
  target += shortcut.target_offset;
  const bool overlap =
      std::less<>()(source, target + shortcut.target_bytes) && std::less<>()(target, source + shortcut.source_bytes);
  if (overlap && !(in_place && is_same)) return false;
  shortcut.run(*shortcut.kernel, source, target);
  return true;
}

void Plan::State::run(std::size_t direction, const Inputs& sources, const Outputs& targets, Stream stream,
                      std::span<const WorkArea> areas) {
  std::unique_lock lock(turn);
  BufferCheck& check = checks[direction];
  check(sources, targets);
  if (borrows || !areas.empty()) check.check_areas(areas, executor.needs());
  const bool goes_direct = direct[direction] >= 0 && all_have(roll_call.value(), check.key());
  if (!goes_direct && arrays_only && (general[direction] < 0 || !check.has_only_arrays())) {
    throw Error(std::string(direction == 0 ? "Plan::forward" : "Plan::backward") +
                ": the plan was committed with arrays_only, so every buffer has to be an Array, and the ranks cannot "
                "pass different arrays.");
  }
  const Executor::Run run = executor.bind((goes_direct ? direct : general)[direction], check.operands(), areas);
  if (!areas.empty() && executor.needs().runs_at_once) lock.unlock();
  executor.run(run, stream);
}

void Plan::forward(const Inputs& input, const Outputs& output, Stream stream) const {
  if (!state_->take_shortcut(0, input, output)) state_->run(0, input, output, stream);
}

void Plan::backward(const Inputs& output, const Outputs& input, Stream stream) const {
  if (!state_->take_shortcut(1, output, input)) state_->run(1, output, input, stream);
}

void Plan::forward(const Inputs& input, const Outputs& output, Stream stream,
                   const std::vector<WorkArea>& areas) const {
  state_->run(0, input, output, stream, areas);
}

void Plan::backward(const Inputs& output, const Outputs& input, Stream stream,
                    const std::vector<WorkArea>& areas) const {
  state_->run(1, output, input, stream, areas);
}

void Plan::check_forward(const Inputs& input, const Outputs& output) const {
  const std::lock_guard lock(state_->turn);
  state_->checks[0](input, output);
}

void Plan::check_backward(const Inputs& output, const Outputs& input) const {
  const std::lock_guard lock(state_->turn);
  state_->checks[1](output, input);
}

double Plan::normalisation() const { return state_->normalisation; }

const Description& Plan::describe() const { return state_->description; }

}  // namespace brickfield
