#pragma once

#include <optional>

#include "layout/box_index.hpp"
#include "plan/route.hpp"

namespace brickfield {

/// The pieces of a side that one rank holds, or those of all ranks.
class Holdings {
 public:
  Holdings(const Side& side, std::optional<int> rank) : side_(side) {
    for (const Piece& piece : side.view.pieces) {
      if (piece.buffer.rank == rank.value_or(piece.buffer.rank)) pieces_.push_back(piece);
    }
    index_ = BoxIndex::of(pieces_);
  }

  void collect(const Box& box, std::vector<Piece>& into) const {
    for (const int i : index_.find(box)) into.push_back(numbered(pieces_[i].within(box)));
  }

  View view(const Box& box) const {
    std::vector<Piece> pieces;
    collect(box, pieces);
    return View::of(side_.view.type, box, pieces, side_.view.encoding);
  }

  /// Turns the number of a piece's brick into that of its buffer.
  Piece numbered(Piece piece) const {
    if (piece.buffer.is_workspace()) return piece;
    const int planes = side_.view.encoding.planar ? 2 : 1;
    piece.buffer.index *= planes;
    piece.pitch = planes * std::ssize(side_.layout->bricks[piece.buffer.rank]);
    return piece;
  }

 private:
  const Side& side_;
  std::vector<Piece> pieces_;
  BoxIndex index_;
};

}  // namespace brickfield
