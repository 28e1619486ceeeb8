#pragma once

#include <optional>
#include <vector>

#include "layout/layout.hpp"
#include "plan/axes.hpp"
#include "plan/pass.hpp"

namespace brickfield {

/// Something that runs passes: a rank's CPU, which serves both kinds of host memory, or one of its GPUs.
struct Worker {
  int rank;
  Device device;

  static Worker of(int rank, Device device) { return {rank, device.is_gpu() ? device : host}; }
  friend auto operator<=>(const Worker&, const Worker&) = default;
};

struct Share {
  Box box;
  Worker worker;

  friend auto operator<=>(const Share&, const Share&) = default;
};

/// The caller's side of a transform: all ranks' bricks as one view, and the worker that holds each of its pieces.
struct Side {
  const Layout* layout;
  View view;

  /// `type` is that of the stored elements.
  static Side of(const Layout& layout, const std::vector<Layout::Part>& parts, Type type, Space space);
  Worker worker(const Piece& piece) const;

  /// One share for each worker whose pieces make up a box, and otherwise one for each piece.
  std::vector<Share> shares() const;
};

/// A distribution of the array in which some axes are whole, and the transforms along them. Without any, a copy.
struct Stage {
  /// Their extent along the real axis is that of `before`.
  std::vector<Share> shares;
  /// The element types before and after. If they differ, the stage transforms the real axis too.
  Type before;
  Type after;
  std::vector<int> axes{};
  std::optional<Twiddle> twiddle{};

  bool is_copy() const { return axes.empty() && before == after; }
};

/// The way through the distributions, the same on all ranks. The first stage is that of the source and the last that
/// of the target; an exchange lies between each two.
struct Route {
  std::vector<Stage> stages;
  int real_axis = -1;
  Index real_length = 0;
  /// The memory order of all workspace, slowest axis first.
  std::vector<int> order;
  /// As in `Axes`.
  std::vector<Kind> kinds{};
  bool in_order = false;

  /// A share's box for elements of `type`, in a stage that transforms the real axis or any other.
  Box box(const Stage& stage, const Share& share, Type type) const;

  /// The same route, from the target to the source.
  Route reversed() const;

  /// The exchanges in which data changes its worker.
  int exchanges() const;
};

/// `nodes` has the node of each rank.
inline bool is_one_node(const std::vector<int>& nodes) {
  return std::ranges::count(nodes, nodes.front()) == std::ssize(nodes);
}

/// Whether each share spans the axis.
bool is_whole(const std::vector<Share>& shares, const Indices& shape, int axis);

/// The workers that intermediate stages use: those with a brick, even an empty one. If all are CPUs, every rank's.
std::vector<Worker> workers_of(const Layout& input, const Layout* output);

/// The forward route with the fewest exchanges that keeps the workers busy. Without an output, it ends as
/// soon as all axes are transformed and those to keep whole are so.
Route find_route(const Side& input, const Side* output, const Axes& axes);

/// If one complex axis is all that the workers could share, splits it in both sides and returns a route through its
/// two halves.
std::optional<Route> find_split_route(Side& source, Side& target, const Axes& axes);

}  // namespace brickfield
