#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

Brick c::from_c(const bf_brick& brick) {
  return {.lower = list_of(brick.dimensions, brick.lower, "a brick's lower"),
          .upper = list_of(brick.dimensions, brick.upper, "a brick's upper"),
          .strides = optional_list(brick.dimensions, brick.strides, "strides"),
          .offset = brick.offset != nullptr ? std::optional(*brick.offset) : std::nullopt,
          .ghosts_lower = optional_list(brick.dimensions, brick.ghosts_lower, "ghosts_lower"),
          .ghosts_upper = optional_list(brick.dimensions, brick.ghosts_upper, "ghosts_upper"),
          .device = from_c(brick.device)};
}

bf_brick c::to_c(const Brick& brick) {
  return {.dimensions = static_cast<int>(brick.lower.size()),
          .lower = to_c(brick.lower),
          .upper = to_c(brick.upper),
          .strides = to_c(brick.strides),
          .offset = brick.offset ? &*brick.offset : nullptr,
          .ghosts_lower = to_c(brick.ghosts_lower),
          .ghosts_upper = to_c(brick.ghosts_upper),
          .device = to_c(brick.device)};
}

namespace {

template <class Measure>
bf_status measure(const char* call, const bf_brick* brick, bf_index* result, const Measure& of) {
  return guarded(call,
                 [&] { *required(result, result_name) = std::invoke(of, from_c(*required(brick, "the brick"))); });
}

}  // namespace

bf_status bf_brick_size(const bf_brick* brick, bf_index* size) { return measure(__func__, brick, size, &Brick::size); }

bf_status bf_brick_buffer_size(const bf_brick* brick, bf_index* size) {
  return measure(__func__, brick, size, &Brick::buffer_size);
}

bf_status bf_brick_position(const bf_brick* brick, const bf_index* index, bf_index* position) {
  return measure(__func__, brick, position,
                 [&](const Brick& own) { return own.position(list_of(brick->dimensions, index, "index")); });
}
