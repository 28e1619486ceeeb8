#include <array>

#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_F32 == static_cast<int>(f32) && BF_C64 == static_cast<int>(c64) && BF_BC32 == static_cast<int>(bc32));
static_assert(BF_HARTLEY == static_cast<int>(Kind::hartley) && BF_WHOLE == static_cast<int>(Kind::whole));
static_assert(BF_MAX_AXES == max_axes);

namespace {

struct Integer {
  const char* name;
  Index bytes;
  Scalar scalar;
};

/// Null for other types.
const Integer* integer(bf_type type) {
  static constexpr std::array<Integer, 4> all{
      {{"i32", 4, Scalar::i32}, {"i64", 8, Scalar::i64}, {"u32", 4, Scalar::u32}, {"u64", 8, Scalar::u64}}};
  return type >= BF_I32 && type <= BF_U64 ? &all[type - BF_I32] : nullptr;
}

}  // namespace

Scalar c::scalar_from_c(bf_type type) {
  if (const Integer* found = integer(type)) return found->scalar;
  if (type == BF_F32 || type == BF_F64) return type == BF_F32 ? Scalar::f32 : Scalar::f64;
  if (type == BF_C64 || type == BF_C128) return type == BF_C64 ? Scalar::c64 : Scalar::c128;
  throw BadArgument(fmt::format("{} is only for storage; give a type of 32 bits or more.", name_of(type_from_c(type))));
}

Type c::type_from_c(bf_type type) {
  if (const Integer* found = integer(type))
    throw BadArgument(fmt::format("{} is only for atomics, waits and reductions.", found->name));
  if (type < BF_F32 || type > BF_BC32) throw BadArgument(fmt::format("there is no type {}.", type));
  return static_cast<Type>(type);
}

bf_status bf_type_size(bf_type type, bf_index* bytes) {
  return guarded(__func__, [&] {
    *required(bytes, result_name) = integer(type) != nullptr ? integer(type)->bytes : size_of(type_from_c(type));
  });
}

const char* bf_type_name(bf_type type) {
  return integer(type) != nullptr ? integer(type)->name : name_of(static_cast<Type>(type));
}

const char* bf_kind_name(bf_kind kind) { return name_of(static_cast<Kind>(kind)); }
