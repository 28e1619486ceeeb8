// A handle is the address of its C++ object.
#pragma once

#include <bit>
#include <functional>

#include "arguments.hpp"
#include "brickfield/brickfield.hpp"

namespace brickfield::c {

template <class Handle>
struct Behind;

#define BRICKFIELD_HANDLE(noun, Class, words)         \
  template <>                                         \
  struct Behind<bf_##noun> {                          \
    using Object = Class;                             \
    static constexpr const char* name = "the " words; \
  };                                                  \
  inline const bf_##noun* to_c(const Class& object) { return reinterpret_cast<const bf_##noun*>(&object); }

BRICKFIELD_HANDLE(team, Team, "team")
BRICKFIELD_HANDLE(field, Field, "field")
BRICKFIELD_HANDLE(array, Array, "array")
BRICKFIELD_HANDLE(symmetric, Symmetric, "memory")
BRICKFIELD_HANDLE(description, Description, "description")
BRICKFIELD_HANDLE(plan, Plan, "plan")
BRICKFIELD_HANDLE(descriptor, Descriptor, "descriptor")
#undef BRICKFIELD_HANDLE

template <class Handle>
using Object = typename Behind<Handle>::Object;

template <class Handle>
Object<Handle>& object(Handle* handle) {
  return *reinterpret_cast<Object<Handle>*>(required(handle, Behind<Handle>::name));
}

template <class Handle>
const Object<Handle>& object(const Handle* handle, const char* name = Behind<Handle>::name) {
  return *reinterpret_cast<const Object<Handle>*>(required(handle, name));
}

// Values, as C sees them. Lists and texts are borrowed.
template <class Number>
requires std::is_arithmetic_v<Number> || std::is_pointer_v<Number> Number to_c(Number value) { return value; }
template <class Choice>
requires std::is_enum_v<Choice>
int to_c(Choice value) { return static_cast<int>(value); }
inline const Index* to_c(const Indices& values) { return values.data(); }
inline const char* to_c(const std::string& text) { return text.c_str(); }
inline bf_device to_c(Device device) { return {to_c(device.kind), device.index}; }
inline bf_workspace to_c(const Workspace& entry) { return {to_c(entry.device), entry.bytes}; }
inline bf_triplet to_c(const std::optional<Triplet>& ranks) {
  return ranks ? bf_triplet{ranks->start, ranks->stride, ranks->size} : bf_triplet{};
}
inline bf_kernel_handle to_c(KernelHandle handle) { return std::bit_cast<bf_kernel_handle>(handle); }
bf_brick to_c(const Brick& brick);

Device from_c(bf_device device);
Brick from_c(const bf_brick& brick);
Options from_c(const bf_options* options);
inline Place from_c(bf_place place) { return {object(place.memory), place.offset}; }
inline When from_c(const bf_when* when) {
  return when != nullptr ? When{static_cast<When::Mode>(when->mode), when->stream} : When{};
}
Type type_from_c(bf_type type);
Scalar scalar_from_c(bf_type type);

inline constexpr const char* result_name = "the pointer for the result";

template <class Handle>
Handle* handle_of(std::unique_ptr<Object<Handle>> made) {
  return reinterpret_cast<Handle*>(made.release());
}

/// Gives the caller a new object, or null. A collective `make` refuses a null `result` itself, on all ranks.
template <class Handle, class Make>
bf_status create(const char* call, Handle** result, const Make& make) {
  if (result != nullptr) *result = nullptr;
  return guarded(call, [&] {
    auto made = std::make_unique<Object<Handle>>(make());
    required(result, result_name);
    *result = handle_of<Handle>(std::move(made));
  });
}

template <class Handle>
void destroy(Handle* handle) {
  delete reinterpret_cast<Object<Handle>*>(handle);
}

/// Gives the caller a member of an object, or what a function makes of the object.
template <class Handle, class Result, class Getter>
bf_status get(const char* call, const Handle* handle, Result* result, const Getter& getter) {
  return guarded(call, [&] { *required(result, result_name) = to_c(std::invoke(getter, object(handle))); });
}

}  // namespace brickfield::c
