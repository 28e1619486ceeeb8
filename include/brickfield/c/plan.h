// Describing, committing and running transforms.
#ifndef BRICKFIELD_C_PLAN_H
#define BRICKFIELD_C_PLAN_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/field.h"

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
  int arrays_only;         ///< Whether runs take only arrays, which can save the memory for exchanges. Default: 0.
} bf_options;

/// One side of a run: `count` pointers, ordered by array, then brick, then real and imaginary part; or `count` arrays.
/// Only between `arrays` do the ranks of a node work on each other's bricks directly.
typedef struct bf_buffers {
  int count;
  void* const* pointers;
  bf_array* const* arrays;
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
// NOLINTEND(modernize-*)

#endif
