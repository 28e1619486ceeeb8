#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(sizeof(bf_kernel_peer) == sizeof(KernelPeer) &&
              offsetof(bf_kernel_peer, counters) == offsetof(KernelPeer, counters) &&
              offsetof(bf_kernel_peer, is_direct) == offsetof(KernelPeer, is_direct));
static_assert(offsetof(bf_kernel_handle, rank) == offsetof(KernelHandle, rank) &&
              offsetof(bf_kernel_handle, size) == offsetof(KernelHandle, size));

bf_status bf_symmetric_create(const bf_team* team, bf_index bytes, bf_device device, bf_symmetric** memory) {
  const char* const call = __func__;
  return create(call, memory, [&] {
    Device where;
    read_together(call, object(team), [&] {
      required(memory, result_name);
      where = from_c(device);
    });
    return Symmetric(object(team), bytes, where);
  });
}

bf_status bf_symmetric_from_array(const bf_array* array, bf_symmetric** memory) {
  const char* const call = __func__;
  return create(call, memory, [&] {
    read_together(call, object(array).field().team(), [&] { required(memory, result_name); });
    return Symmetric(object(array));
  });
}

bf_status bf_symmetric_copy(const bf_symmetric* memory, bf_symmetric** copy) {
  return create(__func__, copy, [&] { return object(memory); });
}

void bf_symmetric_destroy(bf_symmetric* memory) { destroy(memory); }

bf_status bf_symmetric_team(const bf_symmetric* memory, const bf_team** team) {
  return get(__func__, memory, team, &Symmetric::team);
}

bf_status bf_symmetric_device(const bf_symmetric* memory, bf_device* device) {
  return get(__func__, memory, device, &Symmetric::device);
}

bf_status bf_symmetric_data(const bf_symmetric* memory, void** data) {
  return get(__func__, memory, data, &Symmetric::data);
}

bf_status bf_symmetric_bytes(const bf_symmetric* memory, int rank, bf_index* bytes) {
  return get(__func__, memory, bytes, [&](const Symmetric& own) { return own.bytes(rank); });
}

bf_status bf_symmetric_peer(const bf_symmetric* memory, int rank, void** data) {
  return get(__func__, memory, data, [&](const Symmetric& own) { return own.peer(rank); });
}

bf_status bf_symmetric_kernel_handle(const bf_symmetric* memory, int with_network, bf_kernel_handle* handle) {
  return get(__func__, memory, handle, [&](const Symmetric& own) { return own.kernel_handle(with_network != 0); });
}
