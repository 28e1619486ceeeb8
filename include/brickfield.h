// The C interface of brickfield, for C99 and C++. `brickfield_mpi.h` adds teams from an `MPI_Comm`.
//
// Each call does what its namesake in `brickfield/*.hpp` does, and is collective if that is.
//
// - A call that can fail returns a `bf_status`, and `bf_last_error` then says why. No exception leaves the library.
// - A result of type `T**` is yours to destroy, and is null after a failure. One of type `const T**` is borrowed from
//   the first argument and lives as long as that does.
// - Objects keep what they need of each other, and may be destroyed in any order. Destroying never communicates, and
//   destroying null does nothing.
// - A struct that begins with `size` may grow in later versions. Start it with its init function.
// - Pointers must not be null, unless a comment says what null means or a list has no entries.
#ifndef BRICKFIELD_H
#define BRICKFIELD_H

// NOLINTBEGIN(modernize-*)
#include <stddef.h>
#include <stdint.h>

#define BF_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

// Errors

typedef int bf_status;
enum {
  BF_SUCCESS,
  BF_ERROR,          ///< The call was refused, or could not be done.
  BF_OUT_OF_MEMORY,  ///< This process alone could not allocate. What ranks lack together is a `BF_ERROR`.
  BF_INTERNAL_ERROR  ///< A fault of the library or the system.
};

/// The message of this thread's last failure, or "". It stays valid until this thread's next failure.
BF_API const char* bf_last_error(void);

// Types and kinds

/// An index, an extent or a stride, counted in elements. Lists of them have the slowest axis first.
typedef int64_t bf_index;
enum { BF_MAX_AXES = 40 };

/// The type of an element. `BF_C32` and `BF_BC32` are pairs of `BF_F16` and of `BF_BF16`.
typedef int bf_type;
enum { BF_DEFAULT_TYPE = -1, BF_F32, BF_F64, BF_F16, BF_BF16, BF_C64, BF_C128, BF_C32, BF_BC32 };

/// What a transform does along one axis.
typedef int bf_kind;
enum {
  BF_DFT,
  BF_DCT1,
  BF_DCT2,
  BF_DCT3,
  BF_DCT4,
  BF_DST1,
  BF_DST2,
  BF_DST3,
  BF_DST4,
  BF_HALFCOMPLEX,
  BF_HARTLEY,
  BF_NONE,  ///< A batch.
  BF_WHOLE  ///< A batch of which each line ends on one rank and device.
};

/// The bytes in one element.
BF_API bf_status bf_type_size(bf_type type, bf_index* bytes);

/// "c128", "dct2" and so on, or "unknown".
BF_API const char* bf_type_name(bf_type type);
BF_API const char* bf_kind_name(bf_kind kind);

// Devices

enum { BF_HOST, BF_PINNED, BF_GPU };

/// Where memory lies, as in `{BF_GPU, 1}`. Zeros are the host.
typedef struct bf_device {
  int kind;
  int index;
} bf_device;

/// A `cudaStream_t`. Null is the default stream.
typedef void* bf_stream;

/// The host, then each GPU that this process can use. The results of these three calls live as long as the process.
BF_API bf_status bf_devices(int* count, const bf_device** devices);

/// Why no GPU is available; "" if one is.
BF_API bf_status bf_why_no_gpu(const char** reason);

/// The instruction sets that CPU passes can use here, best first.
BF_API bf_status bf_simd_targets(int* count, const char* const** names);

BF_API int bf_gpu_available(void);

/// Writes "host", "pinned" or "gpu 0" to a buffer of `size` characters. 16 are always enough.
BF_API bf_status bf_device_name(bf_device device, char* name, size_t size);

// What a device can do

enum { BF_NVIDIA, BF_AMD };

typedef struct bf_version {
  int major, minor, patch;
} bf_version;

/// The largest launch that a GPU takes. Here and in launches, lists are x, y and z, of which x is the fastest.
typedef struct bf_launch_limits {
  bf_index grid[3], block[3], threads_per_block, threads_per_axis;
} bf_launch_limits;

typedef struct bf_cpu_info {
  int cores, hardware_threads, usable_threads;
  bf_index l1_bytes, l2_bytes, l3_bytes;
} bf_cpu_info;

typedef struct bf_gpu_info {
  int vendor, multiprocessors, warp_size, threads_per_multiprocessor, registers_per_block;
  int core_clock_khz, memory_clock_khz, memory_bus_bits;
  int is_integrated, maps_host_memory, has_fp64, has_clusters;
  bf_index shared_bytes_per_block, shared_bytes_per_multiprocessor, l2_bytes;
  bf_launch_limits limits;
  bf_version driver_version, runtime_version;
} bf_gpu_info;

/// The members of `DeviceInfo` in C++. Those of the other kind of device are zero, and texts are cut to fit.
typedef struct bf_device_info {
  size_t size;
  char name[256], architecture[64], simd_target[16], uuid[64], pci_address[32];
  bf_index memory_bytes;
  bf_cpu_info cpu;
  bf_gpu_info gpu;
  int peer_count, peers[255];
} bf_device_info;

/// `size` is `sizeof *info`.
BF_API bf_status bf_device_describe(bf_device device, bf_device_info* info, size_t size);

/// Reads the number that a vendor's driver or runtime gives as its version.
BF_API bf_status bf_decode_version(int vendor, int code, bf_version* version);

/// The smallest grid of such blocks that has a thread for each item. Null `limits` are those of every supported GPU.
BF_API bf_status bf_cover(const bf_index items[3], const bf_index block[3], const bf_launch_limits* limits,
                          bf_index grid[3]);

/// Fails unless every count is at least 1 and within the limits.
BF_API bf_status bf_check_launch(const bf_index grid[3], const bf_index block[3], const bf_launch_limits* limits);

// Teams

typedef struct bf_team bf_team;

/// This process alone. Needs no MPI.
BF_API bf_status bf_team_self(bf_team** team);

/// All processes that `mpirun` or `srun` started. Initialises MPI if the program has not. Collective.
BF_API bf_status bf_team_world(bf_team** team);

/// The processes of a communicator, given by its Fortran handle. `flavour` is "openmpi", "mpich", or null for the MPI
/// that the program is running. Collective.
BF_API bf_status bf_team_from_mpi_handle(const char* flavour, int handle, bf_team** team);

/// Another handle for the same team.
BF_API bf_status bf_team_copy(const bf_team* team, bf_team** copy);
BF_API void bf_team_destroy(bf_team* team);

BF_API bf_status bf_team_rank(const bf_team* team, int* rank);
BF_API bf_status bf_team_size(const bf_team* team, int* size);
BF_API bf_status bf_team_equal(const bf_team* team, const bf_team* other, int* equal);

/// Returns once every member has called it. Collective.
BF_API bf_status bf_team_barrier(const bf_team* team);

/// Fills `all` with every member's value, in rank order. All give the same number of bytes. Collective.
BF_API bf_status bf_team_all_gather(const bf_team* team, const void* value, size_t bytes, void* all);

/// Fails on all members if any gives a message rather than null, with that of the lowest such rank. Collective.
BF_API bf_status bf_team_agree(const bf_team* team, const char* failure);

/// A GPU for this rank. The ranks of a node get distinct ones as far as they can. Collective.
BF_API bf_status bf_gpu_for(const bf_team* team, bf_device* device);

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

// Descriptions

/// What a plan does on this process.
typedef struct bf_description bf_description;

/// Memory that a plan needs on one device.
typedef struct bf_workspace {
  bf_device device;
  bf_index bytes;
} bf_workspace;

BF_API void bf_description_destroy(bf_description* description);

BF_API bf_status bf_description_input(const bf_description* description, const bf_field** input);
BF_API bf_status bf_description_output(const bf_description* description, const bf_field** output);
BF_API bf_status bf_description_output_type(const bf_description* description, bf_type* type);
BF_API bf_status bf_description_exchanges(const bf_description* description, int* exchanges);
BF_API bf_status bf_description_passes(const bf_description* description, int* passes);

/// The schedules and the workspace, for people to read.
BF_API bf_status bf_description_text(const bf_description* description, const char** text);

/// One entry for each device that needs any memory.
BF_API bf_status bf_description_workspace_count(const bf_description* description, int* count);
BF_API bf_status bf_description_workspace(const bf_description* description, int number, bf_workspace* entry);

/// The part of the workspace that a run may bring.
BF_API bf_status bf_description_external_workspace_count(const bf_description* description, int* count);
BF_API bf_status bf_description_external_workspace(const bf_description* description, int number, bf_workspace* entry);

// Plans

/// A committed operation. Running it is collective, and checks the buffers on each rank alone.
typedef struct bf_plan bf_plan;

typedef struct bf_options {
  size_t size;
  int threads;             ///< The most CPU threads. Default: 0, for `OMP_NUM_THREADS` or this rank's share of cores.
  int reproducible;        ///< Whether the bits are the same for any ranks, layout and batch size. Default: 0.
  int external_workspace;  ///< Whether each run has to bring the external workspace. Default: 0.
} bf_options;

/// One side of a run: either an array, or `count` pointers, ordered by array, then brick, then real and imaginary part.
typedef struct bf_buffers {
  int count;
  void* const* pointers;
  const bf_array* array;
} bf_buffers;

/// Memory that the caller lends to one run, of any alignment and contents.
typedef struct bf_work_area {
  bf_device device;
  void* memory;
  bf_index bytes;
} bf_work_area;

BF_API bf_status bf_options_init(bf_options* options, size_t size);
BF_API void bf_plan_destroy(bf_plan* plan);

BF_API bf_status bf_plan_input(const bf_plan* plan, const bf_field** input);
BF_API bf_status bf_plan_output(const bf_plan* plan, const bf_field** output);
BF_API bf_status bf_plan_describe(const bf_plan* plan, const bf_description** description);

/// The factor by which forward followed by backward multiplies the data, scales included.
BF_API bf_status bf_plan_normalisation(const bf_plan* plan, double* factor);

/// Run with one buffer on each side, which may be null where this process has no elements. The source comes first.
BF_API bf_status bf_plan_forward(const bf_plan* plan, const void* input, void* output, bf_stream stream);
BF_API bf_status bf_plan_backward(const bf_plan* plan, const void* output, void* input, bf_stream stream);

/// Run with any buffers, and perhaps with an area for each entry of the external workspace.
BF_API bf_status bf_plan_forward_buffers(const bf_plan* plan, const bf_buffers* input, const bf_buffers* output,
                                         bf_stream stream, int area_count, const bf_work_area* areas);
BF_API bf_status bf_plan_backward_buffers(const bf_plan* plan, const bf_buffers* output, const bf_buffers* input,
                                          bf_stream stream, int area_count, const bf_work_area* areas);

// Transforms

/// A Fourier, cosine, sine or Hartley transform between two fields of one team.
typedef struct bf_fft {
  size_t size;
  const bf_field* input;   ///< Required.
  const bf_field* output;  ///< Default: null, for the layout that takes the fewest exchanges.
  bf_type type;            ///< The input's elements. A real one halves the last `BF_DFT` axis. Default: `BF_C128`.
  bf_type output_type;     ///< How the output is stored. Default: `BF_DEFAULT_TYPE`, for the input's precision.
  int axis_count;
  const int* axes;  ///< The axes to transform; negative ones count from the last. Default: null, for all.
  int kind_count;
  const bf_kind* kinds;   ///< One for each axis to transform. Default: null, for `BF_DFT` on all.
  double forward_scale;   ///< Default: 1.
  double backward_scale;  ///< Default: 1.
  int in_place;           ///< Whether the input and the output may share memory. Default: 0.
  int arrays;             ///< The arrays that each run transforms. Default: 1.
} bf_fft;

BF_API bf_status bf_fft_init(bf_fft* fft, size_t size);

/// Both are collective, and take null `options` as the defaults. Describing allocates no workspace.
BF_API bf_status bf_fft_describe(const bf_fft* fft, const bf_options* options, bf_description** description);
BF_API bf_status bf_fft_commit(const bf_fft* fft, const bf_options* options, bf_plan** plan);

// Descriptors

/// DFTs of one strided buffer on one device, with the parameters, defaults and layout rules of oneMKL's descriptor.
typedef struct bf_descriptor bf_descriptor;

typedef int bf_domain;
enum { BF_COMPLEX, BF_REAL };
typedef int bf_placement;
enum { BF_IN_PLACE, BF_OUT_OF_PLACE };
typedef int bf_complex_storage;
enum { BF_INTERLEAVED, BF_PLANAR };
typedef int bf_workspace_placement;
enum { BF_AUTOMATIC, BF_EXTERNAL };

/// `precision` is `BF_F32` or `BF_F64`.
BF_API bf_status bf_descriptor_create(bf_type precision, bf_domain domain, int dimension, const bf_index* lengths,
                                      bf_descriptor** descriptor);

/// The copy starts with the same plan, and is set and committed on its own.
BF_API bf_status bf_descriptor_copy(const bf_descriptor* descriptor, bf_descriptor** copy);
BF_API void bf_descriptor_destroy(bf_descriptor* descriptor);

BF_API bf_status bf_descriptor_precision(const bf_descriptor* descriptor, bf_type* precision);
BF_API bf_status bf_descriptor_domain(const bf_descriptor* descriptor, bf_domain* domain);
BF_API bf_status bf_descriptor_dimension(const bf_descriptor* descriptor, int* dimension);
BF_API bf_status bf_descriptor_lengths(const bf_descriptor* descriptor, const bf_index** lengths);
BF_API bf_status bf_descriptor_number_of_transforms(const bf_descriptor* descriptor, bf_index* count);
BF_API bf_status bf_descriptor_forward_strides(const bf_descriptor* descriptor, const bf_index** strides);
BF_API bf_status bf_descriptor_backward_strides(const bf_descriptor* descriptor, const bf_index** strides);
BF_API bf_status bf_descriptor_forward_distance(const bf_descriptor* descriptor, bf_index* distance);
BF_API bf_status bf_descriptor_backward_distance(const bf_descriptor* descriptor, bf_index* distance);
BF_API bf_status bf_descriptor_forward_scale(const bf_descriptor* descriptor, double* scale);
BF_API bf_status bf_descriptor_backward_scale(const bf_descriptor* descriptor, double* scale);
BF_API bf_status bf_descriptor_placement(const bf_descriptor* descriptor, bf_placement* placement);
BF_API bf_status bf_descriptor_complex_storage(const bf_descriptor* descriptor, bf_complex_storage* storage);
BF_API bf_status bf_descriptor_workspace_placement(const bf_descriptor* descriptor, bf_workspace_placement* placement);
BF_API bf_status bf_descriptor_device(const bf_descriptor* descriptor, bf_device* device);
BF_API bf_status bf_descriptor_threads(const bf_descriptor* descriptor, int* threads);
BF_API bf_status bf_descriptor_is_committed(const bf_descriptor* descriptor, int* committed);
BF_API bf_status bf_descriptor_stream(const bf_descriptor* descriptor, bf_stream* stream);

/// Each of these leaves the descriptor uncommitted. Strides are `dimension + 1` values: the offset, then one an axis.
BF_API bf_status bf_descriptor_set_number_of_transforms(bf_descriptor* descriptor, bf_index count);
BF_API bf_status bf_descriptor_set_forward_strides(bf_descriptor* descriptor, int count, const bf_index* strides);
BF_API bf_status bf_descriptor_set_backward_strides(bf_descriptor* descriptor, int count, const bf_index* strides);
BF_API bf_status bf_descriptor_set_forward_distance(bf_descriptor* descriptor, bf_index distance);
BF_API bf_status bf_descriptor_set_backward_distance(bf_descriptor* descriptor, bf_index distance);
BF_API bf_status bf_descriptor_set_forward_scale(bf_descriptor* descriptor, double scale);
BF_API bf_status bf_descriptor_set_backward_scale(bf_descriptor* descriptor, double scale);
BF_API bf_status bf_descriptor_set_placement(bf_descriptor* descriptor, bf_placement placement);
BF_API bf_status bf_descriptor_set_complex_storage(bf_descriptor* descriptor, bf_complex_storage storage);
BF_API bf_status bf_descriptor_set_workspace_placement(bf_descriptor* descriptor, bf_workspace_placement placement);
BF_API bf_status bf_descriptor_set_device(bf_descriptor* descriptor, bf_device device);
BF_API bf_status bf_descriptor_set_threads(bf_descriptor* descriptor, int threads);

/// Checks the layouts and plans. On a GPU, computing then queues work on `stream`.
BF_API bf_status bf_descriptor_commit(bf_descriptor* descriptor, bf_stream stream);

/// After committing: what an external workspace needs, and the memory to use until the next setter or commit.
BF_API bf_status bf_descriptor_workspace_external_bytes(const bf_descriptor* descriptor, bf_index* bytes);
BF_API bf_status bf_descriptor_set_workspace(bf_descriptor* descriptor, void* memory, bf_index bytes);

/// In place, give the same buffers as the input and the output.
BF_API bf_status bf_descriptor_compute_forward(const bf_descriptor* descriptor, const void* input, void* output);
BF_API bf_status bf_descriptor_compute_backward(const bf_descriptor* descriptor, const void* input, void* output);
BF_API bf_status bf_descriptor_compute_forward_planar(const bf_descriptor* descriptor, const void* input_real,
                                                      const void* input_imaginary, void* output_real,
                                                      void* output_imaginary);
BF_API bf_status bf_descriptor_compute_backward_planar(const bf_descriptor* descriptor, const void* input_real,
                                                       const void* input_imaginary, void* output_real,
                                                       void* output_imaginary);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif
