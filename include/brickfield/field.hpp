#pragma once

#include <array>
#include <memory>
#include <vector>

#include "brickfield/brick.hpp"
#include "brickfield/team.hpp"

namespace brickfield {

struct Layout;

struct FieldOptions {
  /// The lowest index on each axis. Default: zeros.
  Indices origin{};
  /// Whether bricks may overlap. A shared element is read from the first brick that holds it, in rank order, and
  /// written to all of them.
  bool replicas = false;
  /// Whether complex elements lie in two buffers for each brick: the real parts, then the imaginary parts. Strides and
  /// offsets then count real numbers, and are the same in both. Real elements take one buffer either way.
  bool planar = false;
};

/// How `Field::whole`, `slabs` and `pencils` store each brick: packed in C order, with these ghosts on both sides.
struct Storage {
  Device device = host;
  Indices ghosts{};
  Indices origin{};
  bool planar = false;
};

/// A global shape and the bricks that hold it. It holds no data, never changes, and is cheap to copy.
///
///     Field grid{{512, 256, 144}, {Brick{.lower = lo, .upper = hi}}, team};
///
/// Making one is collective. Every rank gets the same `Error` unless all give the same shape and options, and the
/// bricks lie inside the shape, cover it, and overlap only if replicas are declared.
class BRICKFIELD_API Field {
 public:
  /// `bricks` are this process's own: none, one or many. Empty bricks are allowed, and their buffers may be null.
  Field(const Indices& shape, const std::vector<Brick>& bricks, const Team& team = Team::self(),
        const FieldOptions& options = {});

  /// One brick on rank 0, and none on the others.
  static Field whole(const Indices& shape, const Team& team = Team::self(), const Storage& storage = {});

  /// One brick on each rank, cut along `axis`. Of `n` planes on `p` ranks, each gets `n / p` and the first `n % p`
  /// one more, so some may be empty.
  static Field slabs(const Indices& shape, const Team& team = Team::self(), int axis = 0, const Storage& storage = {});

  /// One brick on each rank, cut as slabs are along two axes, with ranks in C order over `grid`.
  /// A grid of zeros stands for the squarest one.
  static Field pencils(const Indices& shape, const Team& team = Team::self(), std::array<int, 2> axes = {0, 1},
                       std::array<int, 2> grid = {0, 0}, const Storage& storage = {});

  const Indices& shape() const;
  const Indices& origin() const;
  bool has_replicas() const;
  bool is_planar() const;
  const Team& team() const { return team_; }

  /// This process's bricks, in the order given, with their defaults filled in.
  const std::vector<Brick>& bricks() const;

  /// The library's own view of all ranks' bricks.
  const Layout& layout() const { return *layout_; }
  Field(std::shared_ptr<const Layout> layout, Team team);

 private:
  std::shared_ptr<const Layout> layout_;
  Team team_;
};

}  // namespace brickfield
