#include "run/executor.hpp"

#include <algorithm>
#include <utility>

#include "team/transport.hpp"

namespace brickfield {

Executor::Executor(std::span<const Schedule> schedules, Needs needs, bool borrows, const Team& team,
                   const Machine& machine, Backends backends)
    : team_(team),
      backends_(std::move(backends)),
      first_gpu_(backends_.size() > 1 ? std::next(backends_.begin())->first : host),
      needs_(std::move(needs)),
      workspace_(needs_, borrows, team, machine, backends_),
      areas_(needs_.areas.size()) {
  if (team.size() > 1) barrier_.emplace(team, machine.nodes);
  on_each_rank(team, "Plan", [&] {
    add_programs(schedules);
    turnstile_ = backends_.at(first_gpu_)->make_turnstile();
  });
}

std::size_t Executor::area_of(Device device) const { return std::distance(backends_.begin(), backends_.find(device)); }

Executor::Binding Executor::binding_of(const Buffer& buffer) const {
  if (!buffer.is_workspace()) {
    return {buffer.space == Space::source ? Binding::Base::source : Binding::Base::target,
            static_cast<std::size_t>(buffer.index), 0, nullptr, buffer.rank == team_.rank() ? -1 : buffer.rank};
  }
  if (buffer.rank != team_.rank()) return {Binding::Base::none, 0, 0, workspace_.address(buffer)};
  const std::size_t area = area_of(buffer.workspace_device());
  const std::map<Buffer, Index>& offsets = needs_.areas[area].buffers;
  if (offsets.contains(buffer)) return {Binding::Base::area, area, offsets.at(buffer)};
  return {Binding::Base::none, 0, 0, workspace_.address(buffer)};
}

std::size_t Executor::add_bindings(const View& view, const View& planned, Program& program) const {
  const std::size_t planes = view.encoding.planar ? 2 : 1;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    for (std::size_t i = 0; i < view.pieces.size(); ++i) {
      Binding& binding = program.bindings.emplace_back(binding_of(view.pieces[i].buffer));
      binding.which += plane;
      binding.offset += view.pieces[i].offset - planned.pieces[i].offset;
    }
  }
  // A GPU keeps the addresses of a view's pieces in its own memory.
  program.uses_maps |= view.pieces.size() > 1;
  return planes * view.pieces.size();
}

void Executor::add_programs(std::span<const Schedule> schedules) {
  // A back end gets all its passes at once, so that it can compile them side by side.
  std::map<const Pass*, std::shared_ptr<Kernel>> kernels;
  for (const auto& [device, backend] : backends_) {
    std::vector<const Pass*> passes;
    for (const Schedule& schedule : schedules) {
      for (const Pass* pass : schedule.passes()) {
        if (pass->device == device && pass->twin == 0) passes.push_back(pass);
      }
    }
    std::vector<std::unique_ptr<Kernel>> prepared = backend->prepare(passes);
    for (std::size_t i = 0; i < passes.size(); ++i) kernels[passes[i]] = std::move(prepared[i]);
  }

  for (const Schedule& schedule : schedules) {
    Program& program = programs_.emplace_back();
    const auto step_for = [&]<class What>(const What& node) -> Step {
      if constexpr (std::is_same_v<What, Pass>) {
        const Pass& planned = std::get<Pass>(schedule.nodes[program.steps.size() - node.twin]);
        PassStep step{kernels[&planned], add_bindings(node.source, planned.source, program),
                      add_bindings(node.target, planned.target, program), node.device == first_gpu_};
        program.bindings.push_back(
            {Binding::Base::area, area_of(node.device), needs_.areas[area_of(node.device)].tiles});
        return step;
      } else if constexpr (std::is_same_v<What, Transfer>) {
        for (const Space space : {Space::send, Space::receive}) {
          program.bindings.push_back(binding_of(Buffer::workspace(space, team_.rank(), host)));
        }
        return team_.transport().prepare(node);
      } else {
        return node;
      }
    };
    for (const Node& node : schedule.nodes) program.steps.push_back(std::visit(step_for, node));
    program.uses_area = !schedule.workspace.empty();
    addresses_.resize(std::max(addresses_.size(), program.bindings.size()));
  }
}

Executor::Shortcut Executor::shortcut(const Schedule& schedule, std::size_t number) const {
  const Pass* const pass = schedule.nodes.size() == 1 ? std::get_if<Pass>(schedule.nodes.data()) : nullptr;
  if (pass == nullptr) return {};
  const Kernel& kernel = *std::get<PassStep>(programs_[number].steps[0]).kernel;
  return {
      kernel.shortcut(),   &kernel, pass->source.pieces[0].offset, pass->source.bytes(), pass->target.pieces[0].offset,
      pass->target.bytes()};
}

Executor::Run Executor::bind(std::size_t schedule, const Operands& operands, std::span<const WorkArea> lent) {
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    const WorkArea* const area = area_on(lent, needs_.areas[i].device);
    char* const memory = area != nullptr ? static_cast<char*>(area->memory) : workspace_.area(i);
    areas_[i] = memory + -reinterpret_cast<std::uintptr_t>(memory) % Needs::alignment;
  }
  const Program& program = programs_[schedule];
  char** const addresses = needs_.runs_at_once && !lent.empty()
                               ? reinterpret_cast<char**>(areas_[0] + needs_.areas[0].addresses)
                               : addresses_.data();
  const auto address_of = [&](const Binding& binding) -> void* {
    if (binding.rank >= 0) {
      const std::span<const Mapped> arrays =
          binding.base == Binding::Base::source ? operands.source_reach : operands.target_reach;
      const std::size_t each = (*arrays.front())[binding.rank].size();
      return (*arrays[binding.which / each])[binding.rank][binding.which % each];
    }
    // Only an in-place plan writes to its source.
    if (binding.base == Binding::Base::source) return const_cast<void*>(operands.sources[binding.which]);
    if (binding.base == Binding::Base::target) return operands.targets[binding.which];
    return (binding.base == Binding::Base::area ? areas_[binding.which] : binding.address) + binding.offset;
  };
  std::ranges::transform(program.bindings, addresses,
                         [&](const Binding& binding) { return static_cast<char*>(address_of(binding)); });
  const bool takes_turns = first_gpu_.is_gpu() && (program.uses_maps || (program.uses_area && lent.empty()));
  return {schedule, {addresses, program.bindings.size()}, takes_turns};
}

void Executor::run(const Run& run, Stream stream) {
  std::span<char* const> left = run.addresses;
  const auto take = [&](std::size_t count) { return std::exchange(left, left.subspan(count)).first(count); };
  if (run.takes_turns) turnstile_->enter(stream);
  for (Step& step : programs_[run.schedule].steps) {
    if (auto* pass = std::get_if<PassStep>(&step)) {
      const std::span<char* const> sources = take(pass->sources);
      const std::span<char* const> targets = take(pass->targets);
      pass->kernel->run(sources, targets, take(1)[0], pass->takes_stream ? stream : nullptr);
    } else if (auto* transfer = std::get_if<TransferStep>(&step)) {
      const std::span<char* const> buffers = take(2);
      (*transfer)(buffers[0], buffers[1]);
    } else if (std::holds_alternative<Drain>(step)) {
      for (const auto& [device, backend] : backends_) backend->drain(device == first_gpu_ ? stream : nullptr);
    } else if (barrier_) {
      std::holds_alternative<Signal>(step) ? barrier_->signal() : barrier_->wait();
    }
  }
  if (run.takes_turns) turnstile_->leave(stream);
}

}  // namespace brickfield
