#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "pending.hpp"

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

std::string message_of(const nb::python_error& error) {
  const std::string message = nb::str(error.value()).c_str();
  return message.empty() ? nb::inst_name(error.value()).c_str() : message;
}

nb::list all_gather(const Team& team, nb::handle value) {
  // No pickle starts with it, so a failure needs no exchange of its own.
  constexpr char failed = '!';
  const nb::module_ pickle = nb::module_::import_("pickle");
  nb::bytes own;
  try {
    own = nb::bytes(pickle.attr("dumps")(value));
  } catch (const nb::python_error& error) {
    own = nb::bytes(format("{}Team.all_gather on rank {}: {}", failed, team.rank(), message_of(error)).c_str());
  }
  nb::list values;
  for (const nb::bytes& bytes : all_gather_bytes(team, own)) {
    if (bytes.c_str()[0] == failed) throw Error(bytes.c_str() + 1);
    values.append(pickle.attr("loads")(bytes));
  }
  return values;
}

void agree(const Team& team, const nb::callable& work) {
  std::optional<std::string> failure;
  std::exception_ptr interruption;
  try {
    work();
  } catch (const nb::python_error& error) {
    failure = message_of(error);
    if (!error.matches(PyExc_Exception)) interruption = std::current_exception();
  }
  try {
    const nb::gil_scoped_release released;
    team.agree([&] {
      if (failure) throw Error(*failure);
    });
  } catch (const Error&) {
    if (interruption) std::rethrow_exception(interruption);
    throw;
  }
}

/// `None` stands for the invalid team.
std::optional<Team> if_valid(const Team& team) { return team.is_valid() ? std::optional(team) : std::nullopt; }

std::optional<std::tuple<int, int, int>> as_tuple(std::optional<Triplet> triplet) {
  if (!triplet) return std::nullopt;
  return std::tuple(triplet->start, triplet->stride, triplet->size);
}

void bind_splits(nb::class_<Team>& type) {
  type.def(
          "split_strided",
          [](const Team& team, int start, int stride, int size) {
            return if_valid(team.split_strided(start, stride, size));
          },
          "start"_a, "stride"_a, "size"_a, WithoutGil(),
          "The team whose member `i` is rank `start + i * stride`; None outside it. Collective.")
      .def("split_2d", &Team::split_2d, "x_range"_a, WithoutGil(),
           "This rank's row and column, with the ranks in rows of `x_range`. Collective.")
      .def(
          "split",
          [](const Team& team, std::optional<int> colour, int key) {
            return if_valid(team.split(colour.value_or(-1), key));
          },
          "colour"_a.none(), "key"_a = 0, WithoutGil(),
          "The ranks of one colour, ordered by key and rank; None if it is None or negative. Collective.")
      .def("split_shared", &Team::split_shared, WithoutGil(), "The ranks on this node. Collective.")
      .def_prop_ro(
          "parent", [](const Team& team) { return if_valid(team.parent()); }, "The team that it was split from.")
      .def_prop_ro(
          "in_parent", [](const Team& team) { return as_tuple(team.in_parent()); },
          "Its start, stride and size in the parent, if it has them.")
      .def_prop_ro(
          "in_world", [](const Team& team) { return as_tuple(team.in_world()); },
          "Its start, stride and size in the world, if it has them.")
      .def_prop_ro("parent_ranks", &Team::parent_ranks)
      .def_prop_ro("world_ranks", &Team::world_ranks)
      .def(
          "translate",
          [](const Team& team, int rank, const Team* other) {
            return other != nullptr ? team.translate(rank, *other) : std::nullopt;
          },
          "rank"_a, "other"_a.none(), "The rank that a member has in another team; None unless it is in both.");
}

}  // namespace

void bind_team(nb::module_& module) {
  nb::class_<Team> type(module, "Team", "An ordered set of processes, which make its collective calls in one order.");
  type.def(
          "__init__", [](Team* self, nb::handle communicator) { new (self) Team(team_of(communicator)); },
          "communicator"_a = nb::none(),
          "The processes of an mpi4py communicator, which is duplicated, or this process alone. Collective.")
      .def_static("self", &Team::self, "This process alone. Needs no MPI.")
      .def_static("world", &Team::world, WithoutGil(),
                  "All processes that mpirun or srun started, or this one alone. Needs no mpi4py. Collective.")
      .def_static("shared", &Team::shared, WithoutGil(),
                  "Those of the world on this node. The first call is collective over the world.")
      .def_prop_ro("rank", &Team::rank)
      .def_prop_ro("size", &Team::size)
      .def("fence", &Team::fence, WithoutGil(),
           "This process's earlier puts and atomics reach each rank before its later ones.")
      .def(
          "quiet", [](const Team& team) { complete(team, &Team::quiet); },
          "Completes this process's puts, atomics and nonblocking gets on the team's memory.")
      .def(
          "barrier", [](const Team& team) { complete(team, &Team::barrier); },
          "`quiet`, and then waits until every member has called it.")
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
  bind_splits(type);
}

}  // namespace python
}  // namespace brickfield
