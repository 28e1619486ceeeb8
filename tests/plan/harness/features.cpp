#include "plan/harness/features.hpp"

#include <algorithm>

namespace brickfield::test {
namespace {

const char* name_of(Multiply::Kind kind) {
  if (kind == Multiply::Kind::weave_in || kind == Multiply::Kind::weave_out) return "long real kind";
  if (kind == Multiply::Kind::twiddle) return "twiddle alone";
  if (kind == Multiply::Kind::mirror) return "mirror";
  return kind == Multiply::Kind::hermitian ? "hermitian" : "long Bluestein";
}

std::string kind_of(const Pass& pass, const Transform& transform) {
  if (transform.is_woven())
    return std::string(name_of(transform.kind)) + (transform.axis == pass.last() ? " along" : " across");
  if (!transform.real) return "c2c";
  return std::string(transform.is_packed() ? "packed " : "odd ") + (pass.inverse ? "c2r" : "r2c");
}

}  // namespace

Features features_of(const Pass& pass, int rank) {
  Features features;
  const auto note = [&](bool holds, const char* name) {
    if (holds) features.insert(name);
  };
  for (const Transform& transform : pass.transforms) {
    features.insert(kind_of(pass, transform));
    note(transform.recipe.chirp > 1, "Bluestein");
  }
  if (pass.multiply) features.insert(name_of(pass.multiply->kind));
  note(pass.transforms.empty() && !pass.multiply, "copy");
  note(pass.transforms.size() > 1, "several axes");
  note(pass.is_woven() && !std::ranges::all_of(pass.transforms, &Transform::is_woven), "real kind beside DFT");
  note(pass.is_woven() && pass.method.interleaves, "real kind interleaved");
  for (const View* view : {&pass.source, &pass.target}) {
    note(view->encoding.planar, "planar");
    note(view->encoding.narrow == f16, "half");
    note(view->encoding.narrow == bf16, "brain");
  }
  note(pass.twiddle.has_value(), "twiddle");
  note(pass.twiddle && pass.twiddle->bias != 0, "split across ranks");
  note(pass.method.interleaves, "interleaved");
  note(pass.turn >= 0, "turn");
  note(pass.streams, "streaming");
  note(!pass.transforms.empty() && pass.source.pieces.size() > 1 && pass.target.pieces.size() > 1, "pieces");
  note(!pass.transforms.empty() && !pass.source.is_contiguous(pass.last()), "gaps in rows");

  const auto stores = [&](const auto& is_such) {
    return std::ranges::any_of(pass.target.pieces, is_such, &Piece::buffer);
  };
  const bool to_peer = stores([&](const Buffer& buffer) { return buffer.rank != rank; });
  const bool to_message = stores([](const Buffer& buffer) { return buffer.space == Space::send; });
  note(stores([&](const Buffer& buffer) { return buffer.rank != rank && !buffer.is_workspace(); }),
       "store to an array");
  note(stores([](const Buffer& buffer) { return buffer.space == Space::common; }), "common array");
  note(to_peer, "direct store");
  note(to_message, "message");
  note(to_peer && to_message, "direct store beside message");
  return features;
}

}  // namespace brickfield::test
