#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

std::size_t brick_number(int brick) {
  if (brick < 0) throw BadArgument(fmt::format("there is no brick {}; they count from 0.", brick));
  return brick;
}

}  // namespace

bf_status bf_array_create(const bf_field* field, bf_type type, bf_array** array) {
  const char* const call = __func__;
  return create(call, array, [&] {
    Type elements{};
    read_together(call, object(field).team(), [&] {
      required(array, result_name);
      elements = type_from_c(type);
    });
    return Array(object(field), elements);
  });
}

void bf_array_destroy(bf_array* array) { destroy(array); }

bf_status bf_array_field(const bf_array* array, const bf_field** field) {
  return get(__func__, array, field, &Array::field);
}

bf_status bf_array_type(const bf_array* array, bf_type* type) { return get(__func__, array, type, &Array::type); }

bf_status bf_array_data(const bf_array* array, int brick, void** data) {
  return get(__func__, array, data, [&](const Array& own) { return own.data(brick_number(brick)); });
}

bf_status bf_array_bytes(const bf_array* array, int brick, bf_index* bytes) {
  return get(__func__, array, bytes, [&](const Array& own) { return own.bytes(brick_number(brick)); });
}

bf_status bf_array_buffers(const bf_array* array, int* count, void* const** pointers) {
  return get(__func__, array, pointers, [&](const Array& own) {
    *required(count, "count") = static_cast<int>(own.buffers().size());
    return own.buffers().data();
  });
}

bf_status bf_array_write(bf_array* array, int brick, const void* from, bf_stream stream) {
  return guarded(__func__, [&] {
    if (object(array).bytes(brick_number(brick)) > 0) object(array).write(brick, required(from, "from"), stream);
  });
}

bf_status bf_array_read(const bf_array* array, int brick, void* to, bf_stream stream) {
  return guarded(__func__, [&] {
    if (object(array).bytes(brick_number(brick)) > 0) object(array).read(brick, required(to, "to"), stream);
  });
}
