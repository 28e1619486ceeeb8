// Devices and element types.
#include <nanobind/stl/pair.h>

#include "bind.hpp"

namespace brickfield::python {

void bind_device(nb::module_& module) {
  nb::enum_<Type> types(module, "Type", "The type of an element.");
  for (const Type type : {f32, f64, f16, bf16, c64, c128, c32, bc32}) types.value(name_of(type), type);
  types.def_prop_ro("is_complex", &is_complex)
      .def_prop_ro("real", &real_of, "The real type of the same precision.")
      .def_prop_ro("complex", &complex_of, "The complex type of the same precision.")
      .def_prop_ro("computed_as", &computed_as, "The type in which elements of this one are computed.")
      .def_prop_ro("itemsize", &size_of, "The bytes in one element.");

  nb::class_<Device>(module, "Device", "Where memory lies: `host`, `pinned` or `gpu(index)`.")
      .def_ro("index", &Device::index)
      .def_prop_ro("is_gpu", &Device::is_gpu)
      .def(
          "__eq__", [](Device a, Device b) { return a == b; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__getstate__", [](Device device) { return std::pair(static_cast<int>(device.kind), device.index); })
      .def("__setstate__",
           [](Device& self, std::pair<int, int> state) {
             new (&self) Device{static_cast<decltype(Device::kind)>(state.first), state.second};
           })
      .def("__hash__", [](Device device) { return device.index * 3 + static_cast<int>(device.kind); })
      .def("__repr__", [](Device device) { return to_string(device); });
  module.attr("host") = nb::cast(host, nb::rv_policy::copy);
  module.attr("pinned") = nb::cast(pinned, nb::rv_policy::copy);
  module.def("gpu", &gpu, "index"_a = 0, "One of this process's GPUs, as CUDA numbers them.");
  module.def("devices", &devices, WithoutGil(), "The host, then each GPU that this process can use.");
  module.def("gpu_available", &gpu_available, WithoutGil(), "Whether `devices()` lists a GPU.");
  module.def("why_no_gpu", &why_no_gpu, WithoutGil(), "Why no GPU is available; empty if one is.");
  module.def("simd_targets", &simd_targets, "The instruction sets that CPU passes can use here, best first.");
}

}  // namespace brickfield::python
