#include "plan/pass.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace brickfield {
namespace {

/// Whether a step works along the axis.
bool is_named(const Pass& pass, int axis) {
  return pass.transform_along(axis) != nullptr || (pass.multiply && pass.multiply->axis == axis) ||
         pass.source.extents[axis] != pass.target.extents[axis];
}

bool can_merge(const Pass& pass, int outer, int inner) {
  if (is_named(pass, outer) || is_named(pass, inner)) return false;
  if (pass.twiddle && pass.twiddle->weights[outer] != pass.twiddle->weights[inner] * pass.source.extents[inner]) {
    return false;
  }
  return pass.source.can_merge(outer, inner) && pass.target.can_merge(outer, inner);
}

/// Moves the axis that becomes the tile's rows to the end.
void choose_rows(const Pass& pass, std::vector<int>& order) {
  auto rows = order.end() - 1;
  // A twiddle is applied across rows, so its own axis is not theirs.
  if (pass.twiddle && *rows == pass.twiddle->axis) --rows;
  for (const Transform& transform : pass.transforms) {
    if (transform.real) rows = std::find(order.begin(), order.end(), transform.axis);
  }
  std::rotate(rows, rows + 1, order.end());
}

std::string places(const View& view, int rank) {
  std::set<std::string> names;
  std::set<int> peers;
  const char* theirs = "";
  for (const Piece& piece : view.pieces) {
    if (piece.buffer.rank != rank) {
      peers.insert(piece.buffer.rank);
      theirs = piece.buffer.is_workspace() ? "inboxes" : "arrays";
    } else if (view.pieces.size() > 2 && !piece.buffer.is_workspace()) {
      names.insert(piece.buffer.space == Space::source ? "source buffers" : "target buffers");
    } else {
      names.insert(to_string(piece.buffer));
    }
  }
  if (!peers.empty())
    names.insert(fmt::format("{} of {} other rank{}", theirs, peers.size(), peers.size() > 1 ? "s" : ""));
  return fmt::format("{}", fmt::join(names, " + "));
}

}  // namespace

const Transform* Pass::transform_along(int axis) const {
  const auto found =
      std::find_if(transforms.begin(), transforms.end(), [&](const Transform& t) { return t.axis == axis; });
  return found == transforms.end() ? nullptr : &*found;
}

bool Pass::is_woven() const { return std::ranges::any_of(transforms, &Transform::is_woven); }

void simplify(Pass& pass) {
  const std::vector<int> sorted = pass.source.order();
  std::vector<int> order;
  for (const int axis : sorted) {
    if (pass.source.extents[axis] == 1 && !is_named(pass, axis)) continue;
    if (!order.empty() && can_merge(pass, order.back(), axis)) {
      pass.source.merge(order.back(), axis);
      pass.target.merge(order.back(), axis);
      order.pop_back();
    }
    order.push_back(axis);
  }
  // A pass needs an axis for its rows, beside that of its twiddle.
  for (const int axis : sorted) {
    const bool unused = std::find(order.begin(), order.end(), axis) == order.end();
    if (unused && order.size() < (pass.twiddle ? 2U : 1U)) order.push_back(axis);
  }
  choose_rows(pass, order);

  const auto renumber = [&](int& axis) {
    axis = static_cast<int>(std::find(order.begin(), order.end(), axis) - order.begin());
  };
  pass.source.select(order);
  pass.target.select(order);
  for (Transform& transform : pass.transforms) renumber(transform.axis);
  if (pass.multiply) renumber(pass.multiply->axis);
  if (pass.twiddle) {
    renumber(pass.twiddle->axis);
    pass.twiddle->weights = selected(pass.twiddle->weights, order);
  }
}

std::string to_string(const Pass& pass, int rank) {
  std::vector<std::string> steps;
  for (const Transform& t : pass.transforms) {
    steps.push_back(fmt::format("{} {} ({})", t.real ? "real dft" : name_of(t.kind), t.length, to_string(t.recipe)));
    if (pass.twiddle && pass.twiddle->axis == t.axis) steps.push_back(fmt::format("twiddle {}", pass.twiddle->order));
  }
  if (steps.empty()) steps.emplace_back(pass.multiply ? "multiply" : "copy");
  if (pass.method.interleaves) steps.emplace_back("interleaved");
  if (pass.method.cluster > 1) steps.push_back(fmt::format("clusters of {}", pass.method.cluster));
  if (pass.scale != 1) steps.emplace_back("scale");
  const std::string tiles = pass.transforms.empty() ? "" : fmt::format(" in tiles of {}", fmt::join(pass.tile, "x"));
  return fmt::format("pass over {}{} on {}: {}; {} -> {}", fmt::join(pass.source.extents, "x"), tiles,
                     pass.device.is_gpu() ? fmt::format("gpu {}", pass.device.index) : "the host",
                     fmt::join(steps, ", "), places(pass.source, rank), places(pass.target, rank));
}

}  // namespace brickfield
