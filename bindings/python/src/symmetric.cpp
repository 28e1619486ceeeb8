// Symmetric memory and its operations, in bytes. `brickfield.Symmetric` and the functions on it are built on them.
#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>

#include "move.hpp"
#include "pending.hpp"

namespace brickfield::python {
namespace {

using View = nb::ndarray<nb::array_api>;

/// `strides` count elements, and `code` is DLPack's.
View view(nb::pointer_and_handle<Symmetric> memory, int rank, const std::vector<std::size_t>& shape,
          const Indices& strides, Index offset, std::uint8_t code, std::uint8_t bits) {
  const Device device = memory.p->device();
  return {pointer_at(reinterpret_cast<Address>(memory.p->peer(rank)) + offset),
          shape.size(),
          shape.data(),
          memory.h,
          strides.data(),
          {code, bits, 1},
          device.is_gpu() ? nb::device::cuda::value : nb::device::cpu::value,
          device.index};
}

/// Values are the bytes of a `Scalar`, at the start of a word.
std::uint64_t apply_atomic(const Symmetric& memory, Index offset, Scalar type, Atomic op, std::uint64_t value,
                           std::uint64_t expected, bool fetches, int rank, When when) {
  std::uint64_t old = 0;
  atomic(memory.at(offset), type, op, &value, &expected, fetches ? &old : nullptr, rank, when);
  return old;
}

template <class Enum>
void bind_enum(nb::module_& module, const char* name, const char* doc, std::initializer_list<const char*> members) {
  nb::enum_<Enum> type(module, name, doc);
  for (int number = 0; const char* member : members) type.value(member, static_cast<Enum>(number++));
}

void bind_arguments(nb::module_& module) {
  bind_enum<Compare>(module, "Compare", "How a variable has to stand to a value for a wait to end.",
                     {"equal", "not_equal", "greater", "greater_equal", "less", "less_equal"});
  bind_enum<SignalOp>(module, "SignalOp", "What a signal does to its variable.", {"set", "add"});
  bind_enum<Atomic>(module, "Atomic", "What an atomic operation does to a variable.",
                    {"fetch", "set", "swap", "compare_swap", "add", "bit_and", "bit_or", "bit_xor"});
  bind_enum<Reduction>(module, "Reduction", "How a reduction combines the ranks' values.",
                       {"sum", "product", "min", "max", "bit_and", "bit_or", "bit_xor"});
  bind_enum<Scalar>(module, "Scalar", "The types of atomic operations, waits and reductions.",
                    {"int32", "int64", "uint32", "uint64", "float32", "float64", "complex64", "complex128"});

  nb::class_<When>(module, "When")
      .def(
          "__init__",
          [](When* self, bool is_nonblocking, std::optional<Address> stream) {
            new (self) When(stream ? on_stream(pointer_at(*stream)) : is_nonblocking ? nonblocking : When{});
          },
          "nonblocking"_a, "stream"_a.none());

  nb::class_<Move>(module, "Move", "Elements that lie with any strides in symmetric memory and in a local array.")
      .def(nb::init<const Indices&, Index, Index, const Indices&, Address, const Indices&>(), "shape"_a, "itemsize"_a,
           "offset"_a, "remote_strides"_a, "address"_a, "local_strides"_a);
}

void bind_one_sided(nb::class_<Symmetric>& type) {
  type.def(
          "put", [](const Symmetric& self, const Move& move, int rank, When when) { move.put(self, rank, when); },
          "move"_a, "rank"_a, "when"_a, WithoutGil())
      .def(
          "get", [](const Symmetric& self, const Move& move, int rank, When when) { move.get(self, rank, when); },
          "move"_a, "rank"_a, "when"_a, WithoutGil())
      .def(
          "put_signal",
          [](const Symmetric& self, const Move& move, const Symmetric& signal, Index offset, std::uint64_t value,
             SignalOp op, int rank, When when) { move.put_signal(self, signal.at(offset), value, op, rank, when); },
          "move"_a, "signal"_a, "offset"_a, "value"_a, "op"_a, "rank"_a, "when"_a, WithoutGil())
      .def("atomic", &apply_atomic, "offset"_a, "type"_a, "op"_a, "value"_a, "expected"_a, "fetches"_a, "rank"_a,
           "when"_a, WithoutGil())
      .def(
          "poll",
          [](const Symmetric& self, Index offset, Scalar scalar, Compare compare, std::uint64_t value) {
            return poll(self.at(offset), scalar, compare, &value);
          },
          "offset"_a, "type"_a, "compare"_a, "value"_a, WithoutGil())
      .def(
          "wait_until",
          [](const Symmetric& self, Index offset, Scalar scalar, Compare compare, std::uint64_t value, When when) {
            wait_until(self.at(offset), scalar, compare, &value, when);
          },
          "offset"_a, "type"_a, "compare"_a, "value"_a, "when"_a, WithoutGil())
      .def(
          "hold_until_quiet",
          [](const Symmetric& self, const nb::object& used) { hold_until_quiet(self.team(), used); }, "used"_a,
          nb::sig("def hold_until_quiet(self, used: object) -> None"));
}

void bind_collectives(nb::class_<Symmetric>& type) {
  using Blocks = void (*)(Place, Place, Index, When);
  for (const auto& [name, call] :
       {std::pair<const char*, Blocks>{"all_gather", all_gather}, {"all_to_all", all_to_all}}) {
    type.def(
        name,
        [run = call](const Symmetric& self, Index to, const Symmetric& source, Index from, Index bytes, When when) {
          run(self.at(to), source.at(from), bytes, when);
        },
        "to"_a, "source"_a, "offset"_a, "nbytes"_a, "when"_a, WithoutGil());
  }
  type.def("barrier", &barrier, "when"_a, WithoutGil())
      .def(
          "broadcast",
          [](const Symmetric& self, Index to, const Symmetric& source, Index from, Index bytes, int root, When when) {
            broadcast(self.at(to), source.at(from), bytes, root, when);
          },
          "to"_a, "source"_a, "offset"_a, "nbytes"_a, "root"_a, "when"_a, WithoutGil())
      .def(
          "all_reduce",
          [](const Symmetric& self, Index to, const Symmetric& source, Index from, Index count, Scalar scalar,
             Reduction op, When when) { all_reduce(self.at(to), source.at(from), count, scalar, op, when); },
          "to"_a, "source"_a, "offset"_a, "count"_a, "type"_a, "op"_a, "when"_a, WithoutGil());
}

}  // namespace

void bind_symmetric(nb::module_& module) {
  bind_arguments(module);
  nb::class_<Symmetric> type(module, "SymmetricMemory", "Zeroed bytes on each rank of a team.");
  type.def(nb::init<const Team&, Index, Device>(), "team"_a, "nbytes"_a, "device"_a, WithoutGil())
      .def(nb::init<const Array&>(), "array"_a, WithoutGil())
      .def_prop_ro("device", &Symmetric::device)
      .def(
          "address", [](const Symmetric& self, int rank) { return reinterpret_cast<Address>(self.peer(rank)); },
          "rank"_a)
      .def("view", &view, "rank"_a, "shape"_a, "strides"_a, "offset"_a, "code"_a, "bits"_a,
           nb::sig("def view(self, rank: int, shape: collections.abc.Sequence[int], strides: "
                   "collections.abc.Sequence[int], offset: int, code: int, bits: int) -> typing.Any"))
      .def("kernel_handle", [](const Symmetric& self) {
        const KernelHandle handle = self.kernel_handle();
        return std::tuple(reinterpret_cast<Address>(handle.peers), handle.rank, handle.size);
      });
  bind_one_sided(type);
  bind_collectives(type);
}

}  // namespace brickfield::python
