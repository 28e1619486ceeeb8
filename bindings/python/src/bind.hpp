#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>

#include "brickfield/brickfield.hpp"

namespace brickfield::python {

namespace nb = nanobind;
using namespace nb::literals;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// A pointer or a stream, as Python holds it.
using Address = std::uintptr_t;

// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline void* pointer_at(Address address) { return reinterpret_cast<void*>(address); }

using Shape = nb::typed<nb::tuple, Index, nb::ellipsis>;

inline Shape tuple_of(const Indices& values) { return nb::tuple(nb::cast(values)); }

/// A getter that returns a member, or a method's result, as a tuple.
template <class Class, class Member>
auto as_tuple(Member member) {
  return [member](const Class& self) { return tuple_of(std::invoke(member, self)); };
}

/// Python's `str.format`.
template <class... Values>
std::string format(const char* pattern, Values&&... values) {
  return nb::str(pattern).format(std::forward<Values>(values)...).c_str();
}

void bind_device(nb::module_& module);
void bind_device_info(nb::module_& module);
void bind_team(nb::module_& module);
void bind_field(nb::module_& module);
void bind_buffer(nb::module_& module);
void bind_slot(nb::module_& module);
void bind_array(nb::module_& module);
void bind_symmetric(nb::module_& module);
void bind_plan(nb::module_& module);
void bind_fft(nb::module_& module);
void bind_descriptor(nb::module_& module);

}  // namespace brickfield::python
