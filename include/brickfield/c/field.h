// How data is spread over a team, and memory for it.
#ifndef BRICKFIELD_C_FIELD_H
#define BRICKFIELD_C_FIELD_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/team.h"

// Bricks

/// The box `lower <= i < upper` of a field's indices, and how it lies in one buffer. Zeros and nulls are the defaults.
///
///     bf_brick brick = {.dimensions = 3, .lower = lo, .upper = hi};
///
/// Element `i` is at `buffer + offset + sum((i - lower) * strides)`.
typedef struct bf_brick {
  int dimensions;  ///< The length of each list.
  const bf_index* lower;
  const bf_index* upper;
  const bf_index* strides;       ///< Null: packed in C order, ghosts included.
  const bf_index* offset;        ///< One value. Null: the buffer starts at the lowest address, ghosts included.
  const bf_index* ghosts_lower;  ///< Null: none.
  const bf_index* ghosts_upper;  ///< Null: none.
  bf_device device;
} bf_brick;

/// The number of elements, without ghosts.
BF_API bf_status bf_brick_size(const bf_brick* brick, bf_index* size);

/// The elements that a buffer needs, ghosts included.
BF_API bf_status bf_brick_buffer_size(const bf_brick* brick, bf_index* size);

/// Where the element at a global index lies, in elements from the start of the buffer.
BF_API bf_status bf_brick_position(const bf_brick* brick, const bf_index* index, bf_index* position);

// Fields

/// A global shape and the bricks that hold it. Making one is collective, and copies the lists that it is given.
typedef struct bf_field bf_field;

typedef struct bf_field_options {
  size_t size;
  const bf_index* origin;  ///< The lowest index on each axis. Default: null, for zeros.
  int replicas;            ///< Whether bricks may overlap. Default: 0.
  int planar;              ///< Whether complex elements lie in two buffers for each brick. Default: 0.
} bf_field_options;

/// How `bf_field_whole`, `slabs` and `pencils` store each brick.
typedef struct bf_storage {
  size_t size;
  bf_device device;        ///< Default: the host.
  const bf_index* ghosts;  ///< The width on both sides of each axis. Default: null, for none.
  const bf_index* origin;  ///< Default: null, for zeros.
  int planar;              ///< Default: 0.
} bf_storage;

/// Each init function sets the defaults. `size` is `sizeof` the struct.
BF_API bf_status bf_field_options_init(bf_field_options* options, size_t size);
BF_API bf_status bf_storage_init(bf_storage* storage, size_t size);

/// `bricks` are this process's own: none, one or many. Null `options` or `storage` are the defaults.
BF_API bf_status bf_field_create(const bf_team* team, int dimensions, const bf_index* shape, int brick_count,
                                 const bf_brick* bricks, const bf_field_options* options, bf_field** field);

/// One brick on rank 0, and none on the others.
BF_API bf_status bf_field_whole(const bf_team* team, int dimensions, const bf_index* shape, const bf_storage* storage,
                                bf_field** field);

/// One brick on each rank, cut along `axis`.
BF_API bf_status bf_field_slabs(const bf_team* team, int dimensions, const bf_index* shape, int axis,
                                const bf_storage* storage, bf_field** field);

/// One brick on each rank, cut along two `axes` (null: 0 and 1), with ranks in C order over `grid` (null: the
/// squarest).
BF_API bf_status bf_field_pencils(const bf_team* team, int dimensions, const bf_index* shape, const int* axes,
                                  const int* grid, const bf_storage* storage, bf_field** field);

BF_API bf_status bf_field_copy(const bf_field* field, bf_field** copy);
BF_API void bf_field_destroy(bf_field* field);

BF_API bf_status bf_field_dimensions(const bf_field* field, int* dimensions);
BF_API bf_status bf_field_shape(const bf_field* field, const bf_index** shape);
BF_API bf_status bf_field_origin(const bf_field* field, const bf_index** origin);
BF_API bf_status bf_field_has_replicas(const bf_field* field, int* replicas);
BF_API bf_status bf_field_is_planar(const bf_field* field, int* planar);
BF_API bf_status bf_field_team(const bf_field* field, const bf_team** team);

/// This process's bricks, with their defaults filled in. Their lists are borrowed from the field.
BF_API bf_status bf_field_brick_count(const bf_field* field, int* count);
BF_API bf_status bf_field_brick(const bf_field* field, int number, bf_brick* brick);

// Arrays

/// Zeroed memory for this process's bricks of a field, each on its brick's device. Plans take any other memory too.
typedef struct bf_array bf_array;

/// Collective.
BF_API bf_status bf_array_create(const bf_field* field, bf_type type, bf_array** array);
BF_API void bf_array_destroy(bf_array* array);

BF_API bf_status bf_array_field(const bf_array* array, const bf_field** field);
BF_API bf_status bf_array_type(const bf_array* array, bf_type* type);

/// The buffer of a local brick, which the array owns, and its size. Null and 0 for an empty brick.
BF_API bf_status bf_array_data(const bf_array* array, int brick, void** data);
BF_API bf_status bf_array_bytes(const bf_array* array, int brick, bf_index* bytes);

/// One pointer for each local brick, or two if the array is planar.
BF_API bf_status bf_array_buffers(const bf_array* array, int* count, void* const** pointers);

/// Copy a brick's whole buffer from and to host memory, after work queued on `stream`.
BF_API bf_status bf_array_write(bf_array* array, int brick, const void* from, bf_stream stream);
BF_API bf_status bf_array_read(const bf_array* array, int brick, void* to, bf_stream stream);
// NOLINTEND(modernize-*)

#endif
