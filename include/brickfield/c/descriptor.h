// Transforms on one device.
#ifndef BRICKFIELD_C_DESCRIPTOR_H
#define BRICKFIELD_C_DESCRIPTOR_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/device.h"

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
// NOLINTEND(modernize-*)

#endif
