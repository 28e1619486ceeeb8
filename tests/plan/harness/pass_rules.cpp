#include "plan/harness/pass_rules.hpp"

#include <algorithm>
#include <utility>

#include "plan/harness/fault.hpp"

namespace brickfield::test {
namespace {

void check_cover(const View& view) {
  Index covered = 0;
  for (auto piece = view.pieces.begin(); piece != view.pieces.end(); ++piece) {
    require(!piece->box.empty() && intersect(piece->box, Box::of(view.extents)) == piece->box,
            "A piece is empty or lies outside its view.");
    require(
        std::none_of(view.pieces.begin(), piece, [&](const Piece& other) { return overlap(piece->box, other.box); }),
        "Two pieces of a view overlap.");
    covered += piece->box.volume();
  }
  require(covered == volume(view.extents), "The pieces of a view leave a gap.");
}

void check_transforms(const Pass& pass) {
  require(!pass.is_woven() || !pass.twiddle, "A pass has both a real kind and a twiddle.");
  require(!pass.multiply, "A pass has both transforms and a multiplication.");
  require(!pass.twiddle || pass.transform_along(pass.twiddle->axis) != nullptr, "A twiddle follows no transform.");
  require(std::ssize(pass.tile) == pass.axes() && std::ranges::min(pass.tile) > 0, "A tile is empty.");
  for (const Transform& transform : pass.transforms) {
    const Index length = std::max(pass.source.extents[transform.axis], pass.target.extents[transform.axis]);
    require(transform.length == length, "A transform has the wrong length.");
    require(transform.is_woven() || transform.recipe.length == (transform.real ? packed_length(length) : length),
            "A recipe has the wrong length.");
    require(pass.tile[transform.axis] == pass.extents()[transform.axis], "A tile does not span a transformed axis.");
    require(!transform.real || transform.axis == pass.last(), "A real axis is not the last.");
  }
}

bool mirrors(const Pass& pass) { return pass.multiply && pass.multiply->kind == Multiply::Kind::mirror; }

/// For each element of a view, a number that names its tile. Without transforms, each element is one, with its
/// mirror image if the pass reads that.
Indices tile_numbers(const Pass& pass, const View& view) {
  Indices numbers(volume(view.extents));
  for_each_index(view.extents, [&](const Indices& index, Index flat) {
    for (int a = 0; a < pass.axes(); ++a) {
      if (pass.transform_along(a) != nullptr) continue;
      numbers[flat] *= std::max(pass.source.extents[a], pass.target.extents[a]);
      const bool is_mirrored = mirrors(pass) && pass.multiply.value().axis == a;
      const Index element = is_mirrored ? std::min(index[a], pass.multiply.value().length / 2 - index[a]) : index[a];
      numbers[flat] += pass.transforms.empty() ? element : index[a] / pass.tile[a];
    }
  });
  return numbers;
}

/// The address and the tile of each real number of a view.
std::vector<std::pair<const char*, Index>> numbers_in(const Pass& pass, const View& view, Addresses buffers) {
  const Indices tiles = tile_numbers(pass, view);
  std::vector<std::pair<const char*, Index>> numbers;
  for_each_place(view, buffers,
                 [&](const char* address, Index flat, int /*part*/) { numbers.emplace_back(address, tiles[flat]); });
  return numbers;
}

}  // namespace

void check_form(const Pass& pass) {
  check_cover(pass.source);
  check_cover(pass.target);
  require(pass.source.axes() == pass.target.axes(), "The source and the target differ in their axes.");
  require(!mirrors(pass) || (pass.source.pieces.size() == 1 && pass.source.encoding.is_plain()),
          "A mirrored source is not one plain piece.");
  if (pass.transforms.empty()) {
    require(!pass.twiddle, "A twiddle follows no transform.");
  } else {
    check_transforms(pass);
  }
}

void check_tiles_are_independent(const Pass& pass, Addresses sources, Addresses targets) {
  if (std::ranges::find_first_of(sources, targets) == sources.end()) return;
  auto loads = numbers_in(pass, pass.source, sources);
  std::ranges::sort(loads);
  for (const auto& [address, tile] : numbers_in(pass, pass.target, targets)) {
    const auto load = std::ranges::lower_bound(loads, std::pair{address, Index{0}});
    if (load == loads.end() || load->first != address) continue;
    require(load->second == tile, "One tile of a pass stores where another loads.");
  }
}

}  // namespace brickfield::test
