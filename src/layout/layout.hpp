#pragma once

#include <string>
#include <vector>

#include "brickfield/field.hpp"
#include "layout/box.hpp"

namespace brickfield {

/// The bricks of every rank of a field, checked. It knows nothing of teams, so any rank count can be built in one
/// process.
struct Layout {
  /// Some of the indices of one brick, counted from the origin.
  struct Part {
    Box box;
    int rank;
    int brick;
  };

  /// Throws an `Error` unless the bricks are well formed, lie inside the shape, cover it and overlap only as replicas.
  Layout(Indices shape, std::vector<std::vector<Brick>> bricks, const FieldOptions& options = {});

  Indices shape;
  Indices origin;
  bool replicas;
  bool planar;
  /// By rank, with their defaults filled in.
  std::vector<std::vector<Brick>> bricks;
  /// Every index once, in the brick that it is read from.
  std::vector<Part> owned;
  /// The other places of replicated indices.
  std::vector<Part> copies;

  /// The buffers that a brick has for elements of this type.
  int planes(Type type) const { return planar && is_complex(type) ? 2 : 1; }

  const Brick& brick_of(const Part& part) const { return bricks[part.rank][part.brick]; }

  /// Names two elements of a brick that share an address. Empty if there are none, so that the field can be written.
  std::string aliasing() const;

  /// The axes from the slowest to the fastest, as the largest brick stores them.
  std::vector<int> order() const;
};

/// Tells apart the fields that ranks may have mixed up, though each is the same on all of them.
std::string fingerprint(const Layout& layout);

/// Throws an `Error` unless a field can have this shape and origin.
void check_shape(const Indices& shape, const Indices& origin);

}  // namespace brickfield
