// The parameters of a descriptor.
#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_REAL == static_cast<int>(Domain::real) &&
              BF_OUT_OF_PLACE == static_cast<int>(Placement::out_of_place));
static_assert(BF_PLANAR == static_cast<int>(ComplexStorage::planar) &&
              BF_EXTERNAL == static_cast<int>(WorkspacePlacement::external));

namespace {

template <class Value, class Given>
bf_status set(const char* call, bf_descriptor* descriptor, void (Descriptor::*setter)(Value), Given value) {
  return guarded(call, [&] { (object(descriptor).*setter)(static_cast<Value>(value)); });
}

}  // namespace

bf_status bf_descriptor_precision(const bf_descriptor* descriptor, bf_type* precision) {
  return get(__func__, descriptor, precision, &Descriptor::precision);
}

bf_status bf_descriptor_domain(const bf_descriptor* descriptor, bf_domain* domain) {
  return get(__func__, descriptor, domain, &Descriptor::domain);
}

bf_status bf_descriptor_dimension(const bf_descriptor* descriptor, int* dimension) {
  return get(__func__, descriptor, dimension, &Descriptor::dimension);
}

bf_status bf_descriptor_lengths(const bf_descriptor* descriptor, const bf_index** lengths) {
  return get(__func__, descriptor, lengths, &Descriptor::lengths);
}

bf_status bf_descriptor_number_of_transforms(const bf_descriptor* descriptor, bf_index* count) {
  return get(__func__, descriptor, count, &Descriptor::number_of_transforms);
}

bf_status bf_descriptor_forward_strides(const bf_descriptor* descriptor, const bf_index** strides) {
  return get(__func__, descriptor, strides, &Descriptor::forward_strides);
}

bf_status bf_descriptor_backward_strides(const bf_descriptor* descriptor, const bf_index** strides) {
  return get(__func__, descriptor, strides, &Descriptor::backward_strides);
}

bf_status bf_descriptor_forward_distance(const bf_descriptor* descriptor, bf_index* distance) {
  return get(__func__, descriptor, distance, &Descriptor::forward_distance);
}

bf_status bf_descriptor_backward_distance(const bf_descriptor* descriptor, bf_index* distance) {
  return get(__func__, descriptor, distance, &Descriptor::backward_distance);
}

bf_status bf_descriptor_forward_scale(const bf_descriptor* descriptor, double* scale) {
  return get(__func__, descriptor, scale, &Descriptor::forward_scale);
}

bf_status bf_descriptor_backward_scale(const bf_descriptor* descriptor, double* scale) {
  return get(__func__, descriptor, scale, &Descriptor::backward_scale);
}

bf_status bf_descriptor_placement(const bf_descriptor* descriptor, bf_placement* placement) {
  return get(__func__, descriptor, placement, &Descriptor::placement);
}

bf_status bf_descriptor_complex_storage(const bf_descriptor* descriptor, bf_complex_storage* storage) {
  return get(__func__, descriptor, storage, &Descriptor::complex_storage);
}

bf_status bf_descriptor_workspace_placement(const bf_descriptor* descriptor, bf_workspace_placement* placement) {
  return get(__func__, descriptor, placement, &Descriptor::workspace_placement);
}

bf_status bf_descriptor_device(const bf_descriptor* descriptor, bf_device* device) {
  return get(__func__, descriptor, device, &Descriptor::device);
}

bf_status bf_descriptor_threads(const bf_descriptor* descriptor, int* threads) {
  return get(__func__, descriptor, threads, &Descriptor::threads);
}

bf_status bf_descriptor_is_committed(const bf_descriptor* descriptor, int* committed) {
  return get(__func__, descriptor, committed, &Descriptor::is_committed);
}

bf_status bf_descriptor_stream(const bf_descriptor* descriptor, bf_stream* stream) {
  return get(__func__, descriptor, stream, &Descriptor::stream);
}

bf_status bf_descriptor_workspace_external_bytes(const bf_descriptor* descriptor, bf_index* bytes) {
  return get(__func__, descriptor, bytes, &Descriptor::workspace_external_bytes);
}

bf_status bf_descriptor_set_forward_strides(bf_descriptor* descriptor, int count, const bf_index* strides) {
  return guarded(__func__, [&] { object(descriptor).set_forward_strides(list_of(count, strides, "strides")); });
}

bf_status bf_descriptor_set_backward_strides(bf_descriptor* descriptor, int count, const bf_index* strides) {
  return guarded(__func__, [&] { object(descriptor).set_backward_strides(list_of(count, strides, "strides")); });
}

bf_status bf_descriptor_set_number_of_transforms(bf_descriptor* descriptor, bf_index count) {
  return set(__func__, descriptor, &Descriptor::set_number_of_transforms, count);
}

bf_status bf_descriptor_set_forward_distance(bf_descriptor* descriptor, bf_index distance) {
  return set(__func__, descriptor, &Descriptor::set_forward_distance, distance);
}

bf_status bf_descriptor_set_backward_distance(bf_descriptor* descriptor, bf_index distance) {
  return set(__func__, descriptor, &Descriptor::set_backward_distance, distance);
}

bf_status bf_descriptor_set_forward_scale(bf_descriptor* descriptor, double scale) {
  return set(__func__, descriptor, &Descriptor::set_forward_scale, scale);
}

bf_status bf_descriptor_set_backward_scale(bf_descriptor* descriptor, double scale) {
  return set(__func__, descriptor, &Descriptor::set_backward_scale, scale);
}

bf_status bf_descriptor_set_placement(bf_descriptor* descriptor, bf_placement placement) {
  return set(__func__, descriptor, &Descriptor::set_placement, placement);
}

bf_status bf_descriptor_set_complex_storage(bf_descriptor* descriptor, bf_complex_storage storage) {
  return set(__func__, descriptor, &Descriptor::set_complex_storage, storage);
}

bf_status bf_descriptor_set_workspace_placement(bf_descriptor* descriptor, bf_workspace_placement placement) {
  return set(__func__, descriptor, &Descriptor::set_workspace_placement, placement);
}

bf_status bf_descriptor_set_device(bf_descriptor* descriptor, bf_device device) {
  return guarded(__func__, [&] { object(descriptor).set_device(from_c(device)); });
}

bf_status bf_descriptor_set_threads(bf_descriptor* descriptor, int threads) {
  return set(__func__, descriptor, &Descriptor::set_threads, threads);
}
