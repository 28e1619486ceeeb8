#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

/// Makes a field from a shape and the `Storage` that `cut` takes.
template <class Cut>
bf_status create_cut(const char* call, const bf_team* team, int dimensions, const bf_index* shape,
                     const bf_storage* storage, bf_field** field, const Cut& cut) {
  return create(call, field, [&] {
    Indices extents;
    Storage stored;
    read_together(call, object(team), [&] {
      required(field, result_name);
      extents = list_of(dimensions, shape, "shape");
      const bf_storage given = with_defaults(storage, {}, "bf_storage");
      stored = {.device = from_c(given.device),
                .ghosts = optional_list(dimensions, given.ghosts, "ghosts"),
                .origin = optional_list(dimensions, given.origin, "origin"),
                .planar = given.planar != 0};
    });
    return cut(extents, object(team), stored);
  });
}

std::array<int, 2> pair_or(const int* pair, std::array<int, 2> otherwise) {
  return pair != nullptr ? std::array{pair[0], pair[1]} : otherwise;
}

}  // namespace

bf_status bf_field_options_init(bf_field_options* options, size_t size) {
  return initialise(__func__, options, size, {});
}

bf_status bf_storage_init(bf_storage* storage, size_t size) { return initialise(__func__, storage, size, {}); }

bf_status bf_field_create(const bf_team* team, int dimensions, const bf_index* shape, int brick_count,
                          const bf_brick* bricks, const bf_field_options* options, bf_field** field) {
  const char* const call = __func__;
  return create(call, field, [&] {
    Indices extents;
    std::vector<Brick> own;
    FieldOptions chosen;
    read_together(call, object(team), [&] {
      required(field, result_name);
      extents = list_of(dimensions, shape, "shape");
      for (const bf_brick& brick : span_of(brick_count, bricks, "bricks")) own.push_back(from_c(brick));
      const bf_field_options given = with_defaults(options, {}, "bf_field_options");
      chosen = {.origin = optional_list(dimensions, given.origin, "origin"),
                .replicas = given.replicas != 0,
                .planar = given.planar != 0};
    });
    return Field(extents, own, object(team), chosen);
  });
}

bf_status bf_field_whole(const bf_team* team, int dimensions, const bf_index* shape, const bf_storage* storage,
                         bf_field** field) {
  return create_cut(__func__, team, dimensions, shape, storage, field, Field::whole);
}

bf_status bf_field_slabs(const bf_team* team, int dimensions, const bf_index* shape, int axis,
                         const bf_storage* storage, bf_field** field) {
  return create_cut(__func__, team, dimensions, shape, storage, field,
                    [&](const Indices& extents, const Team& members, const Storage& stored) {
                      return Field::slabs(extents, members, axis, stored);
                    });
}

bf_status bf_field_pencils(const bf_team* team, int dimensions, const bf_index* shape, const int* axes, const int* grid,
                           const bf_storage* storage, bf_field** field) {
  return create_cut(__func__, team, dimensions, shape, storage, field,
                    [&](const Indices& extents, const Team& members, const Storage& stored) {
                      return Field::pencils(extents, members, pair_or(axes, {0, 1}), pair_or(grid, {0, 0}), stored);
                    });
}

bf_status bf_field_copy(const bf_field* field, bf_field** copy) {
  return create(__func__, copy, [&] { return object(field); });
}

void bf_field_destroy(bf_field* field) { destroy(field); }

bf_status bf_field_dimensions(const bf_field* field, int* dimensions) {
  return get(__func__, field, dimensions, [](const Field& own) { return own.shape().size(); });
}

bf_status bf_field_shape(const bf_field* field, const bf_index** shape) {
  return get(__func__, field, shape, &Field::shape);
}

bf_status bf_field_origin(const bf_field* field, const bf_index** origin) {
  return get(__func__, field, origin, &Field::origin);
}

bf_status bf_field_has_replicas(const bf_field* field, int* replicas) {
  return get(__func__, field, replicas, &Field::has_replicas);
}

bf_status bf_field_is_planar(const bf_field* field, int* planar) {
  return get(__func__, field, planar, &Field::is_planar);
}

bf_status bf_field_team(const bf_field* field, const bf_team** team) {
  return get(__func__, field, team, &Field::team);
}

bf_status bf_field_brick_count(const bf_field* field, int* count) {
  return get(__func__, field, count, [](const Field& own) { return own.bricks().size(); });
}

bf_status bf_field_brick(const bf_field* field, int number, bf_brick* brick) {
  return get(__func__, field, brick,
             [&](const Field& own) -> const Brick& { return entry_of(own.bricks(), number, "brick"); });
}
