#include "api/buffer_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/array_state.hpp"
#include "device/gpus.hpp"
#include "layout/layout.hpp"
#include "layout/strides.hpp"
#include "plan/route.hpp"

namespace brickfield {
namespace {

bool same_storage(const Brick& a, const Brick& b) {
  bool same_shape = a.lower.size() == b.lower.size();
  for (std::size_t i = 0; same_shape && i < a.lower.size(); ++i)
    same_shape = a.upper[i] - a.lower[i] == b.upper[i] - b.lower[i];
  return same_shape && a.device == b.device && (a.size() == 0 || (a.strides == b.strides && a.offset == b.offset));
}

}  // namespace

std::size_t BufferCheck::Operand::planes() const { return field.layout().planes(type); }

BufferCheck::BufferCheck(const char* call, Operand source, Operand target, int arrays, bool in_place, bool keeps_places)
    : call_(call),
      source_(std::move(source)),
      target_(std::move(target)),
      arrays_(arrays),
      in_place_(in_place),
      keeps_places_(keeps_places),
      aliasing_(target_.field.layout().aliasing()),
      sources_(arrays_ * source_.buffers()),
      targets_(arrays_ * target_.buffers()),
      source_reach_(arrays_),
      target_reach_(arrays_) {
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
    const Index bytes = size_of(operand.type) / static_cast<Index>(operand.planes());
    for (std::size_t copy = 0; copy < arrays_ * operand.planes(); ++copy) {
      spans_.push_back({is_target, copy / operand.planes(), i * operand.planes() + copy % operand.planes(),
                        brick.device, lowest * bytes, run * bytes});
    }
  }
}

std::string BufferCheck::name_of(const Span& span) const {
  const Operand& operand = span.is_target ? target_ : source_;
  const std::string name = fmt::format("{} buffer {}", operand.name, span.buffer);
  return arrays_ == 1 ? name : fmt::format("{} of array {}", name, span.array);
}

void BufferCheck::refuse_count(const Operand& operand, std::size_t count, std::size_t arrays) const {
  throw Error(fmt::format("{}: the {} has {} buffers, but its field has {} bricks on rank {}{}{}.", call_, operand.name,
                          count, operand.field.bricks().size(), operand.field.team().rank(),
                          operand.planes() > 1 ? ", which are planar and take two each" : "",
                          arrays > 1 ? fmt::format(", and the plan has {} arrays", arrays) : ""));
}

template <class Pointer>
void BufferCheck::flatten(const Operand& operand, const BasicBuffers<Pointer>& given, std::vector<Pointer>& list) {
  const auto take = [&](const BasicBuffers<Pointer>& some, std::size_t first, std::size_t arrays) {
    const std::span<const Pointer> pointers = some.list();
    // A rank without bricks may write `{{}, {}}`, which C++ reads as null pointers.
    const bool is_blank = list.empty() && arrays > 1 && std::ranges::count(pointers, nullptr) == std::ssize(pointers);
    if (is_blank) return;
    if (pointers.size() != arrays * operand.buffers()) refuse_count(operand, pointers.size(), arrays);
    if (some.array() != nullptr && arrays > 1) {
      throw Error(fmt::format("{}: the {} is one Array, but the plan has {} arrays.", call_, operand.name, arrays));
    }
    check_array(operand, some.array());
    if (some.array() != nullptr) note_array(operand, *some.array(), first);
    std::ranges::copy(pointers, list.data() + first * operand.buffers());
  };
  if (given.groups() == 0) return take(given, 0, arrays_);
  if (given.groups() != arrays_) {
    throw Error(fmt::format("{}: the {} has lists for {} arrays, but the plan has {}.", call_, operand.name,
                            given.groups(), arrays_));
  }
  for (std::size_t array = 0; array < arrays_; ++array) take(given.group(array), array, 1);
}

void BufferCheck::note_array(const Operand& operand, const Array& array, std::size_t number) {
  const Array::State& state = array.state();
  (&operand == &source_ ? source_reach_ : target_reach_)[number] = &state.buffers;
  ++arrays_seen_;
  const bool is_reached = array.field().team() == operand.field.team() &&
                          std::ranges::all_of(state.segments, [](const auto& segment) { return segment->all_direct; });
  key_ = is_reached && key_ != 0 ? key_ * 0x9e3779b97f4a7c15 + state.segments.front()->identity : 0;
}

void BufferCheck::check_array(const Operand& operand, const Array* array) const {
  const std::vector<Brick>& bricks = operand.field.bricks();
  if (array == nullptr) return;
  // In place, one array stands for both sides.
  const bool is_other = array->type() == source_.type || array->type() == target_.type;
  const bool suits =
      array->type() == operand.type || (in_place_ && (is_other || real_of(array->type()) == real_of(operand.type)));
  if (!suits) {
    throw Error(fmt::format("{}: the {} is an Array of {}, but the plan takes {}.", call_, operand.name,
                            brickfield::name_of(array->type()), brickfield::name_of(operand.type)));
  }
  if (&array->field().layout() == &operand.field.layout() && array->type() == operand.type) return;
  if (array->field().bricks().size() != bricks.size()) {
    throw Error(fmt::format("{}: the {} Array has {} bricks, but the plan takes {}; only one of them is planar.", call_,
                            operand.name, array->field().bricks().size(), bricks.size()));
  }
  for (std::size_t i = 0; i < bricks.size(); ++i) {
    const Brick& given = array->field().bricks()[i];
    const bool has_room = array->bytes(i) >= bricks[i].buffer_size() * size_of(operand.type);
    const bool is_near = bricks[i].size() == 0 || Worker::of(0, given.device) == Worker::of(0, bricks[i].device);
    if (in_place_ ? has_room && is_near : same_storage(given, bricks[i])) continue;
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
    if (in_place_ && a.array != b.array) {
      throw Error(fmt::format("{}: {} and {} overlap. In place, each array may share memory only with its own result.",
                              call_, name_of(a), name_of(b)));
    }
    const bool same_place = a.buffer == b.buffer && a.address - a.first == b.address - b.first;
    if (in_place_ && (!keeps_places_ || same_place)) return;
    remedy = in_place_ ? "Both sides have the same layout, so give each brick the same buffer on both."
                       : "The plan is out of place; set in_place to transform within one buffer.";
  }
  throw Error(fmt::format("{}: {} and {} overlap. {}", call_, name_of(a), name_of(b), remedy));
}

void BufferCheck::check_arrays(const Inputs& sources, const Outputs& targets) const {
  check_array(source_, sources.array());
  check_array(target_, targets.array());
}

void BufferCheck::check_areas(std::span<const WorkArea> areas, const Needs& needs) const {
  for (const Needs::Area& needed : needs.areas) {
    if (needed.bytes == 0) continue;
    const auto area = area_on(areas, needed.device);
    const auto refuse = [&](const std::string& fault) {
      throw Error(fmt::format("{}: the plan needs a workspace of {} bytes on {}, but {}.", call_, needed.bytes,
                              to_string(needed.device), fault));
    };
    if (area == nullptr) refuse("was given none there");
    if (area->memory == nullptr) refuse("the one given is null");
    if (area->bytes < needed.bytes) refuse(fmt::format("the one given has {}", area->bytes));
    if (needed.device.is_gpu() && !gpus().can_reach(area->memory, needed.device.index))
      refuse("cannot reach the one given");
    const auto start = reinterpret_cast<std::uintptr_t>(area->memory);
    for (const Span& span : spans_) {
      if (span.address < start + needed.bytes && start < span.address + span.bytes)
        refuse("the one given overlaps " + name_of(span));
    }
  }
}

void BufferCheck::operator()(const Inputs& sources, const Outputs& targets) {
  if (!aliasing_.empty()) throw Error(fmt::format("{}: the {} cannot be written: {}.", call_, target_.name, aliasing_));
  arrays_seen_ = 0;
  key_ = 1;
  flatten(source_, sources, sources_);
  flatten(target_, targets, targets_);
  if (!has_only_arrays()) key_ = 0;
  for (Span& span : spans_) {
    const void* buffer = span.is_target ? targets_[span.array * target_.buffers() + span.buffer]
                                        : sources_[span.array * source_.buffers() + span.buffer];
    if (buffer == nullptr)
      throw Error(fmt::format("{}: {} is null, but its brick is not empty.", call_, name_of(span)));
    span.address = reinterpret_cast<std::uintptr_t>(buffer) + span.first;
    if (!span.device.is_gpu()) continue;
    if (span.address % size_of(real_of((span.is_target ? target_ : source_).type)) != 0) {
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
