#include "api/places.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace brickfield {

void refuse_place(const char* call, const Place& place, Index bytes, int rank) {
  const Symmetric::State& state = place.memory.state();
  if (rank < 0 || rank >= state.size) {
    throw Error(fmt::format("{}: there is no rank {}; the team has 0 to {}.", call, rank, state.size - 1));
  }
  throw Error(fmt::format("{}: {} bytes at offset {} lie outside the {} bytes that the memory has on rank {}.", call,
                          bytes, place.offset, state.segment->bytes[rank], rank));
}

void refuse_when(const char* call, const Place& place, When when) {
  if (when.mode != When::Mode::on_stream)
    throw Error(fmt::format("{}: there is no mode {}.", call, static_cast<int>(when.mode)));
  throw Error(fmt::format("{}: the memory is on {}, and only that of a GPU has operations on a stream.", call,
                          to_string(place.memory.device())));
}

void check_scalar(const char* call, const Place& place, Scalar type) {
  if (type < Scalar::i32 || type > Scalar::c128)
    throw Error(fmt::format("{}: there is no type {}.", call, static_cast<int>(type)));
  const Index alignment = size_of(type) / (is_complex(type) ? 2 : 1);
  if ((place.offset & (alignment - 1)) == 0) return;
  throw Error(
      fmt::format("{}: the offset {} is not a multiple of {}, as its type needs.", call, place.offset, alignment));
}

void check_together(const char* call, const Place& a, const Place& b) {
  const Symmetric::State& first = a.memory.state();
  const Symmetric::State& second = b.memory.state();
  if (&first == &second) return;
  if (first.team != second.team)
    throw Error(fmt::format("{}: its two pieces of memory belong to different teams.", call));
  const auto [one, other] = std::ranges::mismatch(first.segment->devices, second.segment->devices);
  if (one == first.segment->devices.end()) return;
  throw Error(fmt::format("{}: its two pieces of memory are on {} and on {}; they need one device.", call,
                          to_string(*one), to_string(*other)));
}

}  // namespace brickfield
