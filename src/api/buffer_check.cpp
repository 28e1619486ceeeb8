#include "api/buffer_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "device/gpus.hpp"
#include "layout/layout.hpp"
#include "layout/strides.hpp"

namespace brickfield {
namespace {

bool same_storage(const Brick& a, const Brick& b) {
  return a.shape() == b.shape() && a.device == b.device &&
         (a.size() == 0 || (a.strides == b.strides && a.offset == b.offset));
}

}  // namespace

BufferCheck::BufferCheck(const char* call, Operand source, Operand target, bool in_place, bool keeps_places)
    : call_(call),
      source_(std::move(source)),
      target_(std::move(target)),
      in_place_(in_place),
      keeps_places_(keeps_places),
      aliasing_(target_.field.layout().aliasing()) {
  add_spans(source_, false);
  add_spans(target_, true);
}

void BufferCheck::add_spans(const Operand& operand, bool is_target) {
  const std::vector<Brick>& bricks = operand.field.bricks();
  for (std::size_t i = 0; i < bricks.size(); ++i) {
    const Brick& brick = bricks[i];
    if (brick.size() == 0) continue;
    Index lowest = brick.position(brick.lower);
    Index run = 1;
    const Indices extents = brick.shape();
    const std::vector<int> order = memory_order(extents, brick.strides);
    for (auto a = order.rbegin(); a != order.rend(); ++a) {
      lowest += std::min<Index>((extents[*a] - 1) * brick.strides[*a], 0);
      if (std::abs(brick.strides[*a]) == run) run *= extents[*a];
    }
    const Index bytes = size_of(operand.type);
    spans_.push_back({is_target, i, brick.device, lowest * bytes, run * bytes});
  }
}

std::string BufferCheck::name_of(const Span& span) const {
  return fmt::format("{} buffer {}", (span.is_target ? target_ : source_).name, span.brick);
}

void BufferCheck::check_list(const Operand& operand, std::size_t count, const Array* array) const {
  const std::vector<Brick>& bricks = operand.field.bricks();
  if (count != bricks.size()) {
    throw Error(fmt::format("{}: the {} has {} buffers, but its field has {} bricks on rank {}.", call_, operand.name,
                            count, bricks.size(), operand.field.team().rank()));
  }
  if (array == nullptr) return;
  // In place, one array stands for both sides.
  const bool suits = array->type() == operand.type || (in_place_ && real_of(array->type()) == real_of(operand.type));
  if (!suits) {
    throw Error(fmt::format("{}: the {} is an Array of {}, but the plan takes {}.", call_, operand.name,
                            brickfield::name_of(array->type()), brickfield::name_of(operand.type)));
  }
  if (&array->field().layout() == &operand.field.layout() && array->type() == operand.type) return;
  for (std::size_t i = 0; i < count; ++i) {
    const Brick& given = array->field().bricks()[i];
    const bool has_room = array->bytes(i) >= bricks[i].buffer_size() * size_of(operand.type);
    if (in_place_ ? has_room : same_storage(given, bricks[i])) continue;
    throw Error(
        fmt::format("{}: brick {} of the {} Array has shape {} and strides {} on {}, but the plan takes shape {} and "
                    "strides {} on {}.",
                    call_, i, operand.name, to_string(given.shape()), to_string(given.strides), to_string(given.device),
                    to_string(bricks[i].shape()), to_string(bricks[i].strides), to_string(bricks[i].device)));
  }
}

void BufferCheck::check_pair(const Span& a, const Span& b) const {
  if (!a.is_target && !b.is_target) return;
  const char* remedy = "Each element of a result needs an address of its own.";
  if (a.is_target != b.is_target) {
    const bool same_place = a.brick == b.brick && a.address - a.first == b.address - b.first;
    if (in_place_ && (!keeps_places_ || same_place)) return;
    remedy = in_place_ ? "Both sides have the same layout, so give each brick the same buffer on both."
                       : "The plan is out of place; set in_place to transform within one buffer.";
  }
  throw Error(fmt::format("{}: {} and {} overlap. {}", call_, name_of(a), name_of(b), remedy));
}

void BufferCheck::check_lists(const Inputs& sources, const Outputs& targets) const {
  check_list(source_, sources.list().size(), sources.array());
  check_list(target_, targets.list().size(), targets.array());
}

void BufferCheck::operator()(const Inputs& sources, const Outputs& targets) {
  if (!aliasing_.empty()) throw Error(fmt::format("{}: the {} cannot be written: {}.", call_, target_.name, aliasing_));
  check_lists(sources, targets);
  for (Span& span : spans_) {
    const void* buffer = span.is_target ? targets.list()[span.brick] : sources.list()[span.brick];
    if (buffer == nullptr)
      throw Error(fmt::format("{}: {} is null, but its brick is not empty.", call_, name_of(span)));
    span.address = reinterpret_cast<std::uintptr_t>(buffer) + span.first;
    if (!span.device.is_gpu()) continue;
    if (span.address % size_of(real_of(source_.type)) != 0) {
      throw Error(fmt::format("{}: {} is not aligned to its real numbers, as a GPU needs.", call_, name_of(span)));
    }
    if (!gpus().can_reach(static_cast<const char*>(buffer) + span.first, span.device.index)) {
      throw Error(fmt::format("{}: {} is not memory that {} can reach.", call_, name_of(span), to_string(span.device)));
    }
  }
  std::sort(spans_.begin(), spans_.end(), [](const Span& a, const Span& b) { return a.address < b.address; });
  for (auto a = spans_.begin(); a != spans_.end(); ++a) {
    for (auto b = a + 1; b != spans_.end() && b->address < a->address + a->bytes; ++b) check_pair(*a, *b);
  }
}

}  // namespace brickfield
