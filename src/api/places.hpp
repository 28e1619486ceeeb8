#pragma once

#include "brickfield/one_sided.hpp"
#include "team/heap.hpp"

// The checks that one-sided and collective operations share. `call` begins the message.
namespace brickfield {

[[noreturn]] void refuse_place(const char* call, const Place& place, Index bytes, int rank);
[[noreturn]] void refuse_when(const char* call, const Place& place, When when);

/// Throws unless the rank exists, and so many bytes from the place lie in its part.
inline void check_place(const char* call, const Place& place, Index bytes, int rank) {
  const Symmetric::State& state = place.memory.state();
  if (rank < 0 || rank >= state.size || place.offset < 0 || bytes < 0 ||
      bytes > state.segment->bytes[rank] - place.offset) {
    refuse_place(call, place, bytes, rank);
  }
}

inline void check_when(const char* call, const Place& place, When when) {
  const bool can_stream = when.mode == When::Mode::on_stream && place.memory.state().gpu != nullptr;
  if (when.mode != When::Mode::now && when.mode != When::Mode::nonblocking && !can_stream)
    refuse_when(call, place, when);
}

/// Throws unless the type exists, and the place is aligned to its real numbers.
void check_scalar(const char* call, const Place& place, Scalar type);

/// Throws unless both are memory of one team and device.
void check_together(const char* call, const Place& a, const Place& b);

constexpr bool is_integer(Scalar type) { return type < Scalar::f32; }
constexpr bool is_complex(Scalar type) { return type >= Scalar::c64; }

}  // namespace brickfield
