#include "buffer.hpp"

#include <algorithm>

namespace brickfield::python {
namespace {

using Code = nb::dlpack::dtype_code;

std::optional<Device> device_of(const Tensor& tensor) {
  switch (tensor.device_type()) {
    case nb::device::cpu::value:
    case nb::device::cuda_host::value:
      return host;
    case nb::device::cuda::value:
    case nb::device::cuda_managed::value:
      return gpu(tensor.device_id());
    default:
      return std::nullopt;
  }
}

Buffer take_memory(nb::handle array, const std::string& name, Device device, bool writes) {
  const Tensor tensor = share(array, name, writes);
  const auto address = reinterpret_cast<Address>(tensor.data());
  if (tensor.size() == 0) return {tensor, address, address, 0};
  check_device(tensor, name, device);
  const Indices shape(tensor.shape_ptr(), tensor.shape_ptr() + tensor.ndim());
  const Indices strides(tensor.stride_ptr(), tensor.stride_ptr() + tensor.ndim());
  bool is_dense = dense_run(shape, strides) == static_cast<Index>(tensor.size());
  for (std::size_t a = 0; a < shape.size(); ++a) is_dense &= shape[a] == 1 || strides[a] > 0;
  if (!is_dense) {
    throw Error(format("{} has shape {} and strides {}, but has to be contiguous. Pass the array that it is a view of.",
                       name, tuple_of(shape), tuple_of(strides)));
  }
  return {tensor, address, address, static_cast<Index>(tensor.nbytes())};
}

Buffer take_view(nb::handle array, const std::string& name, Device device, bool writes) {
  const Tensor tensor = share(array, name, writes);
  if (tensor.size() > 0) check_device(tensor, name, device);
  return {tensor, reinterpret_cast<Address>(tensor.data())};
}

Shape byte_strides(const Buffer& buffer) {
  Indices strides(buffer.tensor.ndim());
  for (std::size_t a = 0; a < strides.size(); ++a) strides[a] = static_cast<Index>(step_of(buffer.tensor, a));
  return tuple_of(strides);
}

bool is_c_order(const Buffer& buffer) {
  const Tensor& tensor = buffer.tensor;
  Index step = 1;
  for (std::size_t a = tensor.ndim(); a-- > 0; step *= tensor.shape_ptr()[a]) {
    if (tensor.shape(a) > 1 && tensor.stride(a) != step) return false;
  }
  return true;
}

}  // namespace

Tensor share(nb::handle array, const std::string& name, bool writes) {
  if (array.is_none()) throw Error(name + " is None, but it is not empty.");
  if (nb::ndarray<> writable; writes && nb::try_cast(array, writable, false)) return Tensor(writable);
  Tensor tensor;
  if (!nb::try_cast(array, tensor, false)) {
    throw Error(
        format("{}, of class {}, cannot be shared. It has to be an array of numbers in native byte order, with "
               "strides of whole elements.",
               name, nb::inst_name(array)));
  }
  if (writes) throw Error(name + " is read-only.");
  return tensor;
}

void check_device(const Tensor& tensor, const std::string& name, Device device) {
  const std::optional<Device> found = device_of(tensor);
  if (found == (device.is_gpu() ? device : host)) return;
  throw Error(format("{} is on {}, but has to be on {}.", name,
                     found ? to_string(*found) : format("a device of DLPack type {}", tensor.device_type()),
                     to_string(device)));
}

nb::dlpack::dtype dtype_of(Type type) {
  const Code code = type == bf16       ? Code::Bfloat
                    : type == bc32     ? Code::Bcomplex
                    : is_complex(type) ? Code::Complex
                                       : Code::Float;
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(size_of(type) * 8), 1};
}

std::string type_name(nb::dlpack::dtype dtype) {
  for (const Type type : {f32, f64, f16, bf16, c64, c128, c32, bc32}) {
    if (dtype == dtype_of(type)) return name_of(type);
  }
  const auto code = static_cast<Code>(dtype.code);
  if (code == Code::Bool) return "bool";
  return (code == Code::Int ? "int" : code == Code::UInt ? "uint" : "float") + std::to_string(dtype.bits);
}

Index dense_run(const Indices& extents, const Indices& strides) {
  Index run = 1;
  for (Index before = 0; before != run;) {
    before = run;
    for (std::size_t a = 0; a < extents.size(); ++a) {
      if (extents[a] > 1 && std::abs(strides[a]) == run) run *= extents[a];
    }
  }
  return run;
}

void bind_buffer(nb::module_& module) {
  nb::class_<Buffer>(module, "Buffer", "A caller's array that has passed its checks.")
      .def_ro("address", &Buffer::address)
      .def_ro("first", &Buffer::first)
      .def_ro("nbytes", &Buffer::bytes)
      .def_prop_ro("shape",
                   [](const Buffer& buffer) {
                     return tuple_of({buffer.tensor.shape_ptr(), buffer.tensor.shape_ptr() + buffer.tensor.ndim()});
                   })
      .def_prop_ro("strides", &byte_strides, "In bytes.")
      .def_prop_ro("is_c_order", &is_c_order)
      .def_prop_ro("type_name", [](const Buffer& buffer) { return type_name(buffer.tensor.dtype()); });
  module.def("take_memory", &take_memory, "array"_a.none(), "name"_a, "device"_a, "writes"_a,
             "Takes a contiguous array as plain memory.");
  module.def("take_view", &take_view, "array"_a.none(), "name"_a, "device"_a, "writes"_a,
             "Takes an array with any strides. Its address is that of its first element.");
  module.def(
      "address_of", [](nb::handle array) { return reinterpret_cast<Address>(share(array, "array", false).data()); },
      "array"_a);
}

}  // namespace brickfield::python
