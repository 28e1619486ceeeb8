#include "brickfield/field.hpp"

#include <fmt/format.h>

#include <cstring>

#include "layout/layout.hpp"
#include "team/agreement.hpp"

namespace brickfield {
namespace {

/// The members of a brick that are lists, in the order in which they travel.
constexpr std::array lists{&Brick::lower, &Brick::upper, &Brick::strides, &Brick::ghosts_lower, &Brick::ghosts_upper};

Indices encode(const std::vector<Brick>& bricks) {
  Indices words;
  for (const Brick& brick : bricks) {
    words.insert(words.end(), {static_cast<Index>(brick.device.kind), brick.device.index, brick.offset ? 1 : 0,
                               brick.offset.value_or(0)});
    for (const auto list : lists) {
      words.push_back(std::ssize(brick.*list));
      words.insert(words.end(), (brick.*list).begin(), (brick.*list).end());
    }
  }
  return words;
}

std::vector<Brick> decode(const std::string& bytes) {
  Indices words(bytes.size() / sizeof(Index));
  bytes.copy(reinterpret_cast<char*>(words.data()), bytes.size());
  std::vector<Brick> bricks;
  for (auto word = words.begin(); word != words.end();) {
    Brick& brick = bricks.emplace_back();
    brick.device = {static_cast<Device::Kind>(word[0]), static_cast<int>(word[1])};
    if (word[2] != 0) brick.offset = word[3];
    word += 4;
    for (const auto list : lists) {
      (brick.*list).assign(word + 1, word + 1 + *word);
      word += 1 + *word;
    }
  }
  return bricks;
}

void check_common(const Team& team, const Indices& shape, Indices origin,
                  std::vector<std::pair<const char*, std::string>> others) {
  if (origin.empty()) origin.resize(shape.size());
  others.insert(others.begin(), {{"shape", to_string(shape)}, {"origin", to_string(origin)}});
  check_same(team, "Field", others);
  check_shape(shape, origin);
}

/// Every rank learns all bricks, so that all find the same fault.
std::shared_ptr<const Layout> gather_layout(const Indices& shape, const std::vector<Brick>& own, const Team& team,
                                            const FieldOptions& options) {
  check_common(team, shape, options.origin,
               {{"replicas", fmt::to_string(options.replicas)}, {"planar storage", fmt::to_string(options.planar)}});
  const Indices words = encode(own);
  std::vector<std::vector<Brick>> bricks;
  for (const std::string& bytes :
       team.all_gather_bytes({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Index)})) {
    bricks.push_back(decode(bytes));
  }
  return std::make_shared<const Layout>(shape, std::move(bricks), options);
}

/// A field of `counts[i]` shares along `axes[i]`, with ranks in C order over them.
Field grid_field(const Indices& shape, const Team& team, std::vector<int> axes, const Indices& counts,
                 const Storage& storage) {
  check_common(team, shape, storage.origin,
               {{"axis to cut", to_string(Indices(axes.begin(), axes.end()))}, {"grid", to_string(counts)}});
  const int dimensions = static_cast<int>(shape.size());
  for (int& axis : axes) {
    if (axis < -dimensions || axis >= dimensions) {
      throw Error(fmt::format("Field: cannot cut axis {} of the shape {}.", axis, to_string(shape)));
    }
    if (axis < 0) axis += dimensions;
  }
  if (axes.size() == 2 && axes[0] == axes[1])
    throw Error(fmt::format("Field: pencils need two axes, but both are axis {}.", axes[0]));
  if (!axes.empty() && (counts[0] <= 0 || product(counts) != team.size())) {
    throw Error(fmt::format("Field: the grid {} does not have the team's {} ranks.", to_string(counts), team.size()));
  }

  Brick brick{.lower = storage.origin,
              .upper = shape,
              .ghosts_lower = storage.ghosts,
              .ghosts_upper = storage.ghosts,
              .device = storage.device};
  brick.lower.resize(shape.size());
  Indices extents;
  for (const int axis : axes) extents.push_back(shape[axis]);
  const Box share = grid_box(extents, counts, team.rank());
  for (std::size_t i = 0; i < axes.size(); ++i) brick.upper[axes[i]] = share.upper[i];
  for (int a = 0; a < dimensions; ++a) brick.upper[a] += brick.lower[a];
  for (std::size_t i = 0; i < axes.size(); ++i) brick.lower[axes[i]] += share.lower[i];
  return {shape,
          std::vector<Brick>(axes.empty() && team.rank() > 0 ? 0 : 1, brick),
          team,
          {.origin = storage.origin, .planar = storage.planar}};
}

}  // namespace

Field::Field(std::shared_ptr<const Layout> layout, Team team) : layout_(std::move(layout)), team_(std::move(team)) {}

Field::Field(const Indices& shape, const std::vector<Brick>& bricks, const Team& team, const FieldOptions& options)
    : Field(gather_layout(shape, bricks, team, options), team) {}

Field Field::whole(const Indices& shape, const Team& team, const Storage& storage) {
  return grid_field(shape, team, {}, {}, storage);
}

Field Field::slabs(const Indices& shape, const Team& team, int axis, const Storage& storage) {
  return grid_field(shape, team, {axis}, {team.size()}, storage);
}

Field Field::pencils(const Indices& shape, const Team& team, std::array<int, 2> axes, std::array<int, 2> grid,
                     const Storage& storage) {
  if (grid == std::array{0, 0}) {
    for (int rows = 1; rows * rows <= team.size(); ++rows) {
      if (team.size() % rows == 0) grid = {rows, team.size() / rows};
    }
  }
  return grid_field(shape, team, {axes[0], axes[1]}, {grid[0], grid[1]}, storage);
}

const Indices& Field::shape() const { return layout_->shape; }

const Indices& Field::origin() const { return layout_->origin; }

bool Field::has_replicas() const { return layout_->replicas; }

bool Field::is_planar() const { return layout_->planar; }

const std::vector<Brick>& Field::bricks() const { return layout_->bricks[team_.rank()]; }

}  // namespace brickfield
