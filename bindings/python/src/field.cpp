// Bricks and fields.
#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "deferred.hpp"
#include "slot.hpp"

namespace brickfield::python {
namespace {

using MaybeTeam = const std::optional<Team>&;
using Maybe = const std::optional<Indices>&;
using DeferredMaybe = const Deferred<std::optional<Indices>>&;
using Pair = std::array<int, 2>;
using BrickState = std::tuple<Indices, Indices, Indices, decltype(Brick::offset), Indices, Indices, Device>;

constexpr const char* integers = "a sequence of integers";

Team or_self(MaybeTeam team) { return team.value_or(Team::self()); }

Indices or_default(Maybe values) { return values.value_or(Indices{}); }

auto members_of(const Brick& b) {
  return std::tie(b.lower, b.upper, b.strides, b.offset, b.ghosts_lower, b.ghosts_upper, b.device);
}

nb::typed<nb::tuple, nb::slice, nb::ellipsis> slices(const Indices& starts, const Indices& extents) {
  nb::list list;
  for (std::size_t a = 0; a < extents.size(); ++a) list.append(nb::slice(starts[a], starts[a] + extents[a]));
  return nb::tuple(list);
}

void bind_brick(nb::module_& module) {
  nb::class_<Brick>(module, "Brick", "The box `lower <= i < upper` of a field's indices, and how it lies in an array.")
      .def(
          "__init__",
          [](Brick* self, const Indices& lower, const Indices& upper, Maybe strides, Maybe below, Maybe above,
             Device device) {
            new (self) Brick{lower, upper, or_default(strides), {}, or_default(below), or_default(above), device};
          },
          "lower"_a, "upper"_a, "strides"_a = nb::none(), nb::kw_only(), "ghosts_lower"_a = nb::none(),
          "ghosts_upper"_a = nb::none(), "device"_a.sig("host") = host,
          "`strides` count elements, and by default pack the brick and its ghosts in C order.")
      .def_prop_ro("lower", as_tuple<Brick>(&Brick::lower))
      .def_prop_ro("upper", as_tuple<Brick>(&Brick::upper))
      .def_prop_ro("strides", as_tuple<Brick>(&Brick::strides))
      .def_prop_ro("ghosts_lower", as_tuple<Brick>(&Brick::ghosts_lower))
      .def_prop_ro("ghosts_upper", as_tuple<Brick>(&Brick::ghosts_upper))
      .def_prop_ro("device", [](const Brick& brick) { return brick.device; })
      .def_prop_ro("shape", as_tuple<Brick>(&Brick::shape), "`upper - lower`.")
      .def_prop_ro("array_shape", as_tuple<Brick>(&array_shape), "The shape of its array, which has the ghosts too.")
      .def_prop_ro("size", &Brick::size, "The number of elements, without ghosts.")
      .def_prop_ro("buffer_size", &Brick::buffer_size, "The elements of memory that its array spans.")
      .def_prop_ro(
          "slices", [](const Brick& brick) { return slices(brick.lower, brick.shape()); },
          "Picks the brick from a global array whose origin is 0.")
      .def_prop_ro(
          "interior",
          [](Brick brick) {
            brick.ghosts_lower.resize(brick.lower.size());
            return slices(brick.ghosts_lower, brick.shape());
          },
          "Picks the brick from its own array, leaving out the ghosts.")
      .def("position", &Brick::position, "index"_a, "Where a global index lies, in elements from the lowest address.")
      .def(
          "__eq__", [](const Brick& a, const Brick& b) { return members_of(a) == members_of(b); }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__getstate__", [](const Brick& brick) { return BrickState(members_of(brick)); })
      .def("__setstate__",
           [](Brick& self, const BrickState& state) {
             std::apply([&](const auto&... members) { new (&self) Brick{members...}; }, state);
           })
      .def("__hash__", [](const Brick& b) { return nb::hash(nb::make_tuple(tuple_of(b.lower), tuple_of(b.upper))); })
      .def("__repr__", [](const Brick& b) {
        return format("Brick({}, {}, {}, ghosts_lower={}, ghosts_upper={}, device={})", tuple_of(b.lower),
                      tuple_of(b.upper), tuple_of(b.strides), tuple_of(b.ghosts_lower), tuple_of(b.ghosts_upper),
                      to_string(b.device));
      });
}

/// Adds a way to make a field whose last arguments are those of `Storage`.
template <class... Own, class Make, class... Extra>
void def_layout(nb::class_<Field>& fields, const char* name, const char* doc, Make make, const Extra&... extra) {
  fields.def_static(
      name,
      [make, call = std::string("Field.") + name](
          const Deferred<Indices>& shape, MaybeTeam team, const Deferred<Own>&... own, const Deferred<Device>& device,
          DeferredMaybe ghosts, DeferredMaybe origin, const Deferred<bool>& planar) {
        agree_with_gil(or_self(team), [&] {
          shape.check(call.c_str(), "shape", integers);
          (own.check(call.c_str(), std::is_same_v<Own, Pair> ? "axes or grid" : "axis",
                     std::is_same_v<Own, Pair> ? "two integers" : "an integer"),
           ...);
          device.check(call.c_str(), "device", "a Device");
          ghosts.check(call.c_str(), "ghosts", integers);
          origin.check(call.c_str(), "origin", integers);
          planar.check(call.c_str(), "planar", "a bool");
        });
        return make(*shape, or_self(team), *own..., {*device, or_default(*ghosts), or_default(*origin), *planar});
      },
      "shape"_a.none(), "team"_a = nb::none(), extra..., nb::kw_only(), "device"_a.sig("host") = host,
      "ghosts"_a = nb::none(), "origin"_a = nb::none(), "planar"_a = false, WithoutGil(), doc);
}

}  // namespace

void bind_field(nb::module_& module) {
  bind_brick(module);
  nb::class_<Field> fields(module, "Field", "A global shape and the bricks that hold it. It holds no data.");
  fields
      .def(
          "__init__",
          [](Field* self, const Deferred<Indices>& shape, const Deferred<std::vector<Brick>>& bricks, MaybeTeam team,
             DeferredMaybe origin, const Deferred<bool>& replicas, const Deferred<bool>& planar) {
            agree_with_gil(or_self(team), [&] {
              shape.check("Field", "shape", integers);
              bricks.check("Field", "bricks", "a list of Bricks");
              origin.check("Field", "origin", integers);
              replicas.check("Field", "replicas", "a bool");
              planar.check("Field", "planar", "a bool");
            });
            new (self) Field(*shape, *bricks, or_self(team), {or_default(*origin), *replicas, *planar});
          },
          "shape"_a.none(), "bricks"_a.none(), "team"_a = nb::none(), nb::kw_only(), "origin"_a = nb::none(),
          "replicas"_a = false, "planar"_a = false, WithoutGil(),
          "`bricks` are this process's own: none, one or many. Collective.")
      .def_prop_ro("shape", as_tuple<Field>(&Field::shape))
      .def_prop_ro("origin", as_tuple<Field>(&Field::origin))
      .def_prop_ro("has_replicas", &Field::has_replicas)
      .def_prop_ro("is_planar", &Field::is_planar)
      .def_prop_ro("team", &Field::team, nb::rv_policy::copy)
      .def_prop_ro("bricks", &Field::bricks, nb::rv_policy::copy, "This process's, with their defaults filled in.")
      .def("__repr__", [](const Field& field) {
        return format("<Field of shape {}, with {} bricks on rank {}>", tuple_of(field.shape()), field.bricks().size(),
                      field.team().rank());
      });
  def_layout(fields, "whole", "One brick on rank 0. Collective.", &Field::whole);
  def_layout<int>(fields, "slabs", "One brick on each rank, cut along `axis`. Collective.", &Field::slabs,
                  "axis"_a = 0);
  def_layout<Pair, Pair>(fields, "pencils", "One brick on each rank, cut along two axes. Collective.", &Field::pencils,
                         "axes"_a = Pair{0, 1}, "grid"_a = Pair{0, 0});
}

}  // namespace brickfield::python
