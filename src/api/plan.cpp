#include "brickfield/plan.hpp"

#include "api/plan_state.hpp"

namespace brickfield {

void Plan::State::run(std::size_t direction, const Inputs& sources, const Outputs& targets, Stream stream) {
  const std::lock_guard lock(turn);
  checks[direction](sources, targets);
  executor.run(direction, sources.list(), targets.list(), stream);
}

void Plan::forward(const Inputs& input, const Outputs& output, Stream stream) const { state_->run(0, input, output, stream); }

void Plan::backward(const Inputs& output, const Outputs& input, Stream stream) const { state_->run(1, output, input, stream); }

double Plan::normalisation() const { return state_->normalisation; }

const Description& Plan::describe() const { return state_->description; }

}  // namespace brickfield
