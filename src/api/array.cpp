#include "brickfield/array.hpp"

#include <fmt/format.h>

#include "api/backends.hpp"
#include "device/gpus.hpp"
#include "layout/brick.hpp"
#include "layout/layout.hpp"
#include "run/workspace.hpp"

namespace brickfield {
namespace {

struct PinnedMemory {
  std::shared_ptr<void> memory;
  std::shared_ptr<void> pin;
};

std::shared_ptr<void> allocate(Device device, Index bytes) {
  std::shared_ptr<void> memory = backend_for(device)->allocate(bytes);
  if (device != pinned || !gpu_available()) return memory;
  return {std::make_shared<PinnedMemory>(PinnedMemory{memory, gpus().pin(memory.get(), bytes, 0)}), memory.get()};
}

}  // namespace

Array::Array(const Field& field, Type type) : field_(field), type_(type) {
  on_each_rank(field.team(), "Array", [&] {
    for (const Brick& brick : field.bricks()) {
      if (brick.size() > 0 && lowest_position(brick) < 0) {
        throw Error(fmt::format("brick {} reaches {} elements below its buffer; raise its offset.", memory_.size(),
                                -lowest_position(brick)));
      }
      memory_.push_back(brick.size() == 0 ? nullptr : allocate(brick.device, brick.buffer_size() * size_of(type)));
      char* const first = static_cast<char*>(memory_.back().get());
      buffers_.push_back(first);
      if (field.layout().planes(type) == 2) buffers_.push_back(first + brick.buffer_size() * size_of(real_of(type)));
    }
  });
}

void* Array::data(std::size_t brick) const {
  if (brick >= memory_.size()) {
    throw Error(fmt::format("Array: there is no brick {}; this process has {}.", brick, memory_.size()));
  }
  return memory_[brick].get();
}

Index Array::bytes(std::size_t brick) const {
  return data(brick) == nullptr ? 0 : field_.bricks()[brick].buffer_size() * size_of(type_);
}

void Array::write(std::size_t brick, const void* from, Stream stream) {
  if (bytes(brick) > 0) backend_for(field_.bricks()[brick].device)->copy(data(brick), from, bytes(brick), stream);
}

void Array::read(std::size_t brick, void* to, Stream stream) const {
  if (bytes(brick) > 0) backend_for(field_.bricks()[brick].device)->copy(to, data(brick), bytes(brick), stream);
}

}  // namespace brickfield
