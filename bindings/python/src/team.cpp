#include "bind.hpp"

namespace brickfield {
namespace python {
namespace {

/// A communicator's Fortran handle, which needs no MPI header.
template <bool is_open_mpi>
struct Handle {
  int value;
};

}  // namespace
}  // namespace python

template <bool is_open_mpi>
struct CommunicatorTraits<python::Handle<is_open_mpi>> {
  static constexpr const char* flavour = is_open_mpi ? "openmpi" : "mpich";
  static int handle(python::Handle<is_open_mpi> communicator) { return communicator.value; }
};

namespace python {
namespace {

Team team_of(nb::handle communicator) {
  if (communicator.is_none()) return Team::self();
  if (!nb::hasattr(communicator, "py2f")) {
    throw nb::type_error(format("Team: {!r} is not an mpi4py communicator.", communicator).c_str());
  }
  const nb::module_ mpi = nb::module_::import_("mpi4py.MPI");
  if (!nb::cast<bool>(mpi.attr("Is_initialized")()) || nb::cast<bool>(mpi.attr("Is_finalized")())) {
    throw Error("Team: MPI is not running. Make teams between MPI.Init and MPI.Finalize.");
  }
  if (!nb::isinstance(communicator, mpi.attr("Intracomm")) || !nb::bool_(communicator)) {
    throw Error("Team: the communicator is null or freed, or is not an intracommunicator.");
  }
  const bool is_open_mpi = nb::cast<std::string>(mpi.attr("get_vendor")()[0]) == "Open MPI";
  const int handle = nb::cast<int>(communicator.attr("py2f")());
  const nb::gil_scoped_release released;
  return is_open_mpi ? Team(Handle<true>{handle}) : Team(Handle<false>{handle});
}

std::vector<nb::bytes> all_gather_bytes(const Team& team, const nb::bytes& own) {
  const std::string_view view(own.c_str(), own.size());
  std::vector<std::string> all;
  {
    const nb::gil_scoped_release released;
    all = team.all_gather_bytes(view);
  }
  std::vector<nb::bytes> result;
  result.reserve(all.size());
  for (const std::string& bytes : all) result.emplace_back(bytes.data(), bytes.size());
  return result;
}

nb::list all_gather(const Team& team, nb::handle value) {
  const nb::module_ pickle = nb::module_::import_("pickle");
  nb::list values;
  for (const nb::bytes& bytes : all_gather_bytes(team, nb::bytes(pickle.attr("dumps")(value)))) {
    values.append(pickle.attr("loads")(bytes));
  }
  return values;
}

void agree(const Team& team, const nb::callable& work) {
  std::optional<std::string> failure;
  try {
    work();
  } catch (const nb::python_error& error) {
    failure = nb::str(error.value()).c_str();
  }
  const nb::gil_scoped_release released;
  team.agree([&] {
    if (failure) throw Error(*failure);
  });
}

}  // namespace

void bind_team(nb::module_& module) {
  nb::class_<Team>(module, "Team", "An ordered set of processes, which make its collective calls in one order.")
      .def(
          "__init__", [](Team* self, nb::handle communicator) { new (self) Team(team_of(communicator)); },
          "communicator"_a = nb::none(),
          "The processes of an mpi4py communicator, which is duplicated, or this process alone. Collective.")
      .def_static("self", &Team::self, "This process alone. Needs no MPI.")
      .def_static("world", &Team::world, WithoutGil(),
                  "All processes that mpirun or srun started, or this one alone. Needs no mpi4py. Collective.")
      .def_prop_ro("rank", &Team::rank)
      .def_prop_ro("size", &Team::size)
      .def("barrier", &Team::barrier, WithoutGil(), "Returns once every member has called it.")
      .def("all_gather_bytes", &all_gather_bytes, "data"_a, "Every member's bytes, in rank order. Collective.")
      .def("all_gather", &all_gather, "value"_a.none(),
           nb::sig("def all_gather(self, value: object) -> list[typing.Any]"),
           "Every member's value, sent by pickle, in rank order. Collective.")
      .def("agree", &agree, "work"_a, nb::sig("def agree(self, work: collections.abc.Callable[[], object]) -> None"),
           "Calls `work`, which must not communicate. If it raises on any member, all raise its message.")
      .def(
          "__eq__", [](const Team& a, const Team& b) { return a == b; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const Team& team) { return reinterpret_cast<Address>(&team.transport()); })
      .def("__repr__", [](const Team& team) { return format("<Team: rank {} of {}>", team.rank(), team.size()); });
}

}  // namespace python
}  // namespace brickfield
