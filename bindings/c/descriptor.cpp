// Making, committing and running a descriptor.
#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

bool is_same(const void* input, const void* output) { return input == output; }

bool is_same(ConstPlanes input, Planes output) {
  return input.real == output.real && input.imaginary == output.imaginary;
}

/// Chooses among the overloads of C++, each of which refuses a descriptor that it does not suit.
template <bool is_backward, class Input, class Output>
bf_status compute(const char* call, const bf_descriptor* descriptor, Input input, Output output) {
  return guarded(call, [&] {
    const Descriptor& own = object(descriptor);
    if (is_same(input, output)) return is_backward ? own.compute_backward(output) : own.compute_forward(output);
    return is_backward ? own.compute_backward(input, output) : own.compute_forward(input, output);
  });
}

}  // namespace

bf_status bf_descriptor_create(bf_type precision, bf_domain domain, int dimension, const bf_index* lengths,
                               bf_descriptor** descriptor) {
  return create(__func__, descriptor, [&] {
    return Descriptor(static_cast<Type>(precision), static_cast<Domain>(domain),
                      list_of(dimension, lengths, "lengths"));
  });
}

bf_status bf_descriptor_copy(const bf_descriptor* descriptor, bf_descriptor** copy) {
  return create(__func__, copy, [&] { return object(descriptor); });
}

void bf_descriptor_destroy(bf_descriptor* descriptor) { destroy(descriptor); }

bf_status bf_descriptor_commit(bf_descriptor* descriptor, bf_stream stream) {
  return guarded(__func__, [&] { object(descriptor).commit(stream); });
}

bf_status bf_descriptor_set_workspace(bf_descriptor* descriptor, void* memory, bf_index bytes) {
  return guarded(__func__, [&] { object(descriptor).set_workspace(memory, bytes); });
}

bf_status bf_descriptor_compute_forward(const bf_descriptor* descriptor, const void* input, void* output) {
  return compute<false>(__func__, descriptor, input, output);
}

bf_status bf_descriptor_compute_backward(const bf_descriptor* descriptor, const void* input, void* output) {
  return compute<true>(__func__, descriptor, input, output);
}

bf_status bf_descriptor_compute_forward_planar(const bf_descriptor* descriptor, const void* input_real,
                                               const void* input_imaginary, void* output_real, void* output_imaginary) {
  return compute<false>(__func__, descriptor, ConstPlanes{input_real, input_imaginary},
                        Planes{output_real, output_imaginary});
}

bf_status bf_descriptor_compute_backward_planar(const bf_descriptor* descriptor, const void* input_real,
                                                const void* input_imaginary, void* output_real,
                                                void* output_imaginary) {
  return compute<true>(__func__, descriptor, ConstPlanes{input_real, input_imaginary},
                       Planes{output_real, output_imaginary});
}
