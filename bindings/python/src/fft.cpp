// `brickfield.Fft` is built on this.
#include "bind.hpp"

namespace brickfield::python {

void bind_fft(nb::module_& module) {
  nb::enum_<Kind> kinds(module, "Kind", "What an `Fft` does along one axis, defined as in FFTW and unscaled.");
  for (int number = 0; number <= static_cast<int>(Kind::whole); ++number) {
    kinds.value(name_of(static_cast<Kind>(number)), static_cast<Kind>(number));
  }

  nb::class_<Fft>(module, "Fft")
      .def(nb::init<Field, std::optional<Field>, Type, std::optional<std::vector<int>>, std::vector<Kind>, bool, double,
                    double, std::optional<Type>, int>(),
           "input"_a, "output"_a.none(), "type"_a, "axes"_a.none(), "kinds"_a, "in_place"_a, "forward_scale"_a,
           "backward_scale"_a, "output_type"_a.none(), "arrays"_a)
      .def("describe", &Fft::describe, "options"_a, WithoutGil())
      .def("commit", &Fft::commit, "options"_a, WithoutGil());
}

}  // namespace brickfield::python
