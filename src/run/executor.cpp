#include "run/executor.hpp"

#include <algorithm>

#include "team/transport.hpp"

namespace brickfield {

Needs::Needs(std::span<const Schedule> schedules, const Backends& backends) {
  for (const Schedule& schedule : schedules) {
    for (const auto& [buffer, bytes] : schedule.workspace) buffers[buffer] = std::max(buffers[buffer], bytes);
    for (const Pass* pass : schedule.passes()) {
      const Footprint own = backends.at(pass->device)->footprint(*pass);
      Footprint& all = passes[pass->device];
      all = {all.tables + own.tables, std::max(all.tiles, own.tiles)};
    }
  }
}

std::map<Device, Index> Needs::totals() const {
  std::map<Device, Index> bytes;
  for (const auto& [buffer, size] : buffers) bytes[buffer.workspace_device()] += size;
  for (const auto& [device, footprint] : passes) bytes[device] += footprint.tables + footprint.tiles;
  std::erase_if(bytes, [](const auto& entry) { return entry.second == 0; });
  return bytes;
}

Executor::Executor(std::span<const Schedule> schedules, const Needs& needs, const Team& team, const Machine& machine,
                   Backends backends)
    : team_(team),
      backends_(std::move(backends)),
      first_gpu_(backends_.size() > 1 ? std::next(backends_.begin())->first : host),
      workspace_(needs.buffers, team, machine, backends_) {
  if (team.size() > 1) barrier_.emplace(team, machine.nodes);
  on_each_rank(team, "Plan", [&] {
    for (const auto& [device, footprint] : needs.passes) {
      if (footprint.tiles > 0) tiles_[device] = backends_.at(device)->allocate(footprint.tiles);
    }
    add_steps(schedules);
    turnstile_ = backends_.at(first_gpu_)->make_turnstile();
  });
}

Executor::Addresses Executor::addresses_of(const View& view) const {
  Addresses addresses;
  for (const Piece& piece : view.pieces) {
    if (!piece.buffer.is_workspace()) addresses.from_caller.emplace_back(addresses.values.size(), piece.buffer);
    addresses.values.push_back(workspace_.address(piece.buffer));
  }
  return addresses;
}

void Executor::add_steps(std::span<const Schedule> schedules) {
  // A back end gets all its passes at once, so that it can compile them side by side.
  std::map<const Pass*, std::unique_ptr<Kernel>> kernels;
  for (const auto& [device, backend] : backends_) {
    std::vector<const Pass*> passes;
    for (const Schedule& schedule : schedules) {
      for (const Pass* pass : schedule.passes()) {
        if (pass->device == device) passes.push_back(pass);
      }
    }
    std::vector<std::unique_ptr<Kernel>> prepared = backend->prepare(passes);
    for (std::size_t i = 0; i < passes.size(); ++i) kernels[passes[i]] = std::move(prepared[i]);
  }

  const auto step_for = [&]<class Kind>(const Kind& node) -> Step {
    if constexpr (std::is_same_v<Kind, Pass>) {
      return PassStep{std::move(kernels[&node]), addresses_of(node.source), addresses_of(node.target),
                      static_cast<char*>(tiles_[node.device].get()), node.device == first_gpu_};
    } else if constexpr (std::is_same_v<Kind, Transfer>) {
      return team_.transport().prepare(node);
    } else {
      return node;
    }
  };
  for (const Schedule& schedule : schedules) {
    std::vector<Step>& steps = steps_.emplace_back();
    for (const Node& node : schedule.nodes) steps.push_back(std::visit(step_for, node));
    // A GPU keeps the addresses of a view's pieces in its own memory.
    const auto has_pieces = [](const Pass* pass) {
      return pass->source.pieces.size() + pass->target.pieces.size() > 2;
    };
    takes_turns_.push_back(first_gpu_.is_gpu() &&
                           (!schedule.workspace.empty() || std::ranges::any_of(schedule.passes(), has_pieces)));
  }
}

Executor::Shortcut Executor::shortcut(const Schedule& schedule, std::size_t number) const {
  const Pass* const pass = schedule.nodes.size() == 1 ? std::get_if<Pass>(schedule.nodes.data()) : nullptr;
  if (pass == nullptr) return {};
  const Kernel& kernel = *std::get<PassStep>(steps_[number][0]).kernel;
  return {
      kernel.shortcut(),   &kernel, pass->source.pieces[0].offset, pass->source.bytes(), pass->target.pieces[0].offset,
      pass->target.bytes()};
}

void Executor::run(std::size_t schedule, std::span<const void* const> sources, std::span<void* const> targets,
                   Stream stream) {
  const auto bind = [&](Addresses& addresses) -> std::span<char* const> {
    for (const auto& [piece, buffer] : addresses.from_caller) {
      // Only an in-place plan writes to its source.
      void* address = buffer.space == Space::source ? const_cast<void*>(sources[buffer.index]) : targets[buffer.index];
      addresses.values[piece] = static_cast<char*>(address);
    }
    return addresses.values;
  };
  if (takes_turns_[schedule]) turnstile_->enter(stream);
  for (Step& step : steps_[schedule]) {
    if (auto* pass = std::get_if<PassStep>(&step)) {
      pass->kernel->run(bind(pass->sources), bind(pass->targets), pass->tiles, pass->takes_stream ? stream : nullptr);
    } else if (auto* transfer = std::get_if<TransferStep>(&step)) {
      (*transfer)(workspace_.address(Buffer::workspace(Space::send, team_.rank(), host)),
                  workspace_.address(Buffer::workspace(Space::receive, team_.rank(), host)));
    } else if (std::holds_alternative<Drain>(step)) {
      for (const auto& [device, backend] : backends_) backend->drain(device == first_gpu_ ? stream : nullptr);
    } else if (barrier_) {
      std::holds_alternative<Signal>(step) ? barrier_->signal() : barrier_->wait();
    }
  }
  if (takes_turns_[schedule]) turnstile_->leave(stream);
}

}  // namespace brickfield
