#include "descriptor/compute.hpp"

#include <algorithm>

#include "api/harness/checked_plan.hpp"

namespace brickfield::test {

Array allocate(Device device, Index bytes) {
  return {Field::whole({bytes / size_of(f32) + 1}, Team::self(), {.device = device}), f32};
}

void compute(const Descriptor& descriptor, Direction direction, Trial& trial) {
  const auto call = [&](auto... buffers) {
    direction == Direction::forward ? descriptor.compute_forward(buffers...) : descriptor.compute_backward(buffers...);
  };
  const std::vector<void*> from = trial.sources();
  const std::vector<void*> to = trial.targets();
  const bool in_place = descriptor.placement() == Placement::in_place;
  if (descriptor.complex_storage() == ComplexStorage::planar) {
    in_place ? call(Planes{to[0], to[1]}) : call(Planes{from[0], from[1]}, Planes{to[0], to[1]});
  } else {
    in_place ? call(to[0]) : call(from[0], to[0]);
  }
}

void compute_on_device(const Descriptor& descriptor, Direction direction, Trial& trial) {
  std::vector<Array> copies;
  for (Buffer& buffer : trial.buffers()) {
    const Field field =
        Field::whole({buffer.image_bytes() / size_of(f32)}, Team::self(), {.device = descriptor.device()});
    copies.emplace_back(field, f32).write(0, buffer.image());
    buffer.relocate(copies.back().data());
  }
  compute(descriptor, direction, trial);
  for (std::size_t k = 0; k < copies.size(); ++k) {
    copies[k].read(0, trial.buffers()[k].image(), descriptor.stream());
    trial.buffers()[k].relocate(nullptr);
  }
}

std::optional<Array> commit_with_workspace(Descriptor& descriptor, Device device, Stream stream) {
  descriptor.commit(device, stream);
  if (descriptor.workspace_placement() == WorkspacePlacement::automatic) return std::nullopt;
  Array memory = allocate(device, descriptor.workspace_external_bytes() + 1);
  memory.write(0, std::vector<unsigned char>(memory.bytes(), 0xff).data());
  descriptor.set_workspace(static_cast<char*>(memory.data()) + 1, descriptor.workspace_external_bytes());
  return memory;
}

bool expect_right(const DescriptorCase& given, const Descriptor& descriptor, Seed seed) {
  return std::ranges::all_of(both_directions, [&](Direction direction) {
    const Sample sample = given.sample(direction, seed);
    Trial trial = given.prepare(direction, sample.source);
    compute_on_device(descriptor, direction, trial);
    return given.judge(direction, trial, sample);
  });
}

}  // namespace brickfield::test
