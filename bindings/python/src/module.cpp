#include "bind.hpp"

// NOLINTNEXTLINE: the macro is nanobind's.
NB_MODULE(_core, module) {
  using namespace brickfield::python;
  // Cached plans live until the process ends.
  nb::set_leak_warnings(false);
  const nb::exception<brickfield::Error> error(module, "Error", PyExc_RuntimeError);
  module.def("version", [] { return BRICKFIELD_PACKAGE_VERSION; });
  bind_device(module);
  bind_team(module);
  bind_device_info(module);
  bind_field(module);
  bind_buffer(module);
  bind_slot(module);
  bind_array(module);
  bind_symmetric(module);
  bind_plan(module);
  bind_fft(module);
  bind_descriptor(module);
}
