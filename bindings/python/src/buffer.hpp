#pragma once

#include <nanobind/ndarray.h>

#include "bind.hpp"

namespace brickfield::python {

using Tensor = nb::ndarray<nb::ro>;

/// A caller's array that has passed its checks. It keeps the memory alive.
struct Buffer {
  Tensor tensor;
  /// What the library takes.
  Address address = 0;
  /// Bytes that are certain to be elements: from the lowest one up to the first gap.
  Address first = 0;
  Index bytes = 0;
};

/// Shares the memory of an array or a DLPack capsule. Like the checks, it throws an `Error` that begins with `name`.
Tensor share(nb::handle array, const std::string& name, bool writes);

/// A stride in bytes, as an address, which wraps around: a producer may have divided a negative one as unsigned.
inline Address step_of(const Tensor& tensor, std::size_t axis) {
  return static_cast<Address>(tensor.stride(axis)) * tensor.itemsize();
}

void check_device(const Tensor& tensor, const std::string& name, Device device);

nb::dlpack::dtype dtype_of(Type type);

/// Our name for the type, or else NumPy's.
std::string type_name(nb::dlpack::dtype dtype);

/// The number of elements, up to the first gap, of an array with these extents and strides.
Index dense_run(const Indices& extents, const Indices& strides);

}  // namespace brickfield::python
