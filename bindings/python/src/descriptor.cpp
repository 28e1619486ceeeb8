// The parameters of a descriptor. `brickfield.Descriptor` adds arrays and streams.
#include <nanobind/stl/variant.h>

#include "buffer.hpp"

namespace brickfield::python {
namespace {

/// Adds a property that takes a member of an enumeration, or its name.
template <class Choice>
void def_choice(nb::class_<Descriptor>& descriptors, const char* name, nb::handle choices,
                Choice (Descriptor::*get)() const, void (Descriptor::*set)(Choice)) {
  descriptors.def_prop_rw(name, get, [=](Descriptor& self, const std::variant<Choice, std::string>& value) {
    const auto* word = std::get_if<std::string>(&value);
    if (word == nullptr) return (self.*set)(std::get<Choice>(value));
    const auto members = nb::cast<nb::dict>(nb::builtins()["dict"](choices.attr("__members__")));
    if (!members.contains(word->c_str())) {
      throw Error(format("Descriptor.{}: {!r} is not one of {}.", name, *word, nb::tuple(members)));
    }
    (self.*set)(nb::cast<Choice>(members[word->c_str()]));
  });
}

// These two work on a copy, so that other threads may use the descriptor while the GIL is released.

void commit(Descriptor& self, Address stream) {
  self.set_threads(self.threads());  // It stays uncommitted if planning fails.
  Descriptor copy = self;
  {
    const nb::gil_scoped_release released;
    copy.commit(pointer_at(stream));
  }
  self = copy;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void compute(Descriptor copy, bool is_backward, const std::vector<const Buffer*>& buffers) {
  const nb::gil_scoped_release released;
  const auto run = [&](auto... data) { is_backward ? copy.compute_backward(data...) : copy.compute_forward(data...); };
  const auto at = [&](std::size_t i) { return pointer_at(buffers.at(i)->address); };
  const bool in_place = copy.placement() == Placement::in_place;
  if (copy.complex_storage() == ComplexStorage::interleaved) return in_place ? run(at(0)) : run(at(0), at(1));
  in_place ? run(Planes{at(0), at(1)}) : run(ConstPlanes{at(0), at(1)}, Planes{at(2), at(3)});
}

}  // namespace

void bind_descriptor(nb::module_& module) {
  nb::enum_<Domain>(module, "Domain").value("complex", Domain::complex).value("real", Domain::real);
  nb::enum_<Placement> placements(module, "Placement");
  placements.value("in_place", Placement::in_place).value("out_of_place", Placement::out_of_place);
  nb::enum_<ComplexStorage> storages(module, "ComplexStorage");
  storages.value("interleaved", ComplexStorage::interleaved).value("planar", ComplexStorage::planar);
  nb::enum_<WorkspacePlacement> workspaces(module, "WorkspacePlacement");
  workspaces.value("automatic", WorkspacePlacement::automatic).value("external", WorkspacePlacement::external);

  using D = Descriptor;
  nb::class_<D> descriptors(module, "Descriptor");
  descriptors.def(nb::init<Type, Domain, Indices>(), "precision"_a, "domain"_a, "lengths"_a)
      .def(nb::init<const D&>(), "other"_a)
      .def_prop_ro("precision", &D::precision)
      .def_prop_ro("domain", &D::domain)
      .def_prop_ro("lengths", as_tuple<D>(&D::lengths))
      .def_prop_ro("dimension", &D::dimension)
      .def_prop_ro("is_committed", &D::is_committed)
      .def_prop_ro("stream", [](const D& self) { return reinterpret_cast<Address>(self.stream()); })
      .def_prop_ro("workspace_external_bytes", &D::workspace_external_bytes)
      .def_prop_rw("number_of_transforms", &D::number_of_transforms, &D::set_number_of_transforms)
      .def_prop_rw("forward_strides", as_tuple<D>(&D::forward_strides), &D::set_forward_strides)
      .def_prop_rw("backward_strides", as_tuple<D>(&D::backward_strides), &D::set_backward_strides)
      .def_prop_rw("forward_distance", &D::forward_distance, &D::set_forward_distance)
      .def_prop_rw("backward_distance", &D::backward_distance, &D::set_backward_distance)
      .def_prop_rw("forward_scale", &D::forward_scale, &D::set_forward_scale)
      .def_prop_rw("backward_scale", &D::backward_scale, &D::set_backward_scale)
      .def_prop_rw("device", &D::device, &D::set_device)
      .def_prop_rw("threads", &D::threads, &D::set_threads);
  def_choice(descriptors, "placement", placements, &D::placement, &D::set_placement);
  def_choice(descriptors, "complex_storage", storages, &D::complex_storage, &D::set_complex_storage);
  def_choice(descriptors, "workspace_placement", workspaces, &D::workspace_placement, &D::set_workspace_placement);

  module.def("commit_descriptor", &commit, "descriptor"_a, "stream"_a);
  module.def("compute_descriptor", &compute, "descriptor"_a, "is_backward"_a, "buffers"_a);
  module.def(
      "lend_to_descriptor",
      [](D& self, const Buffer& area) { self.set_workspace(pointer_at(area.address), area.bytes); }, "descriptor"_a,
      "workspace"_a);
}

}  // namespace brickfield::python
