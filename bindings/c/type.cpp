#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_F32 == static_cast<int>(f32) && BF_C64 == static_cast<int>(c64) && BF_BC32 == static_cast<int>(bc32));
static_assert(BF_HARTLEY == static_cast<int>(Kind::hartley) && BF_WHOLE == static_cast<int>(Kind::whole));
static_assert(BF_MAX_AXES == max_axes);

Type c::type_from_c(bf_type type) {
  if (type < BF_F32 || type > BF_BC32) throw BadArgument(fmt::format("there is no type {}.", type));
  return static_cast<Type>(type);
}

bf_status bf_type_size(bf_type type, bf_index* bytes) {
  return guarded(__func__, [&] { *required(bytes, result_name) = size_of(type_from_c(type)); });
}

const char* bf_type_name(bf_type type) { return name_of(static_cast<Type>(type)); }

const char* bf_kind_name(bf_kind kind) { return name_of(static_cast<Kind>(kind)); }
