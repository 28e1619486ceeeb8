// The memory of arrays. `brickfield.Array` is built on it.
#include "slot.hpp"

namespace brickfield::python {
namespace {

using View = nb::ndarray<nb::array_api>;

View view(nb::pointer_and_handle<Array> array, std::size_t brick, const Slot& slot, Index offset) {
  const Index room = array.p->bytes(brick);
  if (offset < 0 || offset + slot.bytes > room) {
    throw Error(format("{} needs {} bytes, but the Array has {} for it.", slot.name, offset + slot.bytes, room));
  }
  const std::vector<std::size_t> shape(slot.shape.begin(), slot.shape.end());
  const Device device = array.p->field().bricks()[brick].device;
  return {static_cast<char*>(array.p->data(brick)) + offset + slot.start,
          shape.size(),
          shape.data(),
          array.h,
          slot.strides.data(),
          dtype_of(slot.type),
          device.is_gpu() ? nb::device::cuda::value : nb::device::cpu::value,
          device.index};
}

}  // namespace

void bind_array(nb::module_& module) {
  nb::class_<Array>(module, "Memory", "The zeroed buffers of a field's bricks.")
      .def(nb::init<const Field&, Type>(), "field"_a, "type"_a, WithoutGil())
      .def("nbytes", &Array::bytes, "brick"_a)
      .def("view", &view, "brick"_a, "slot"_a, "offset"_a,
           nb::sig("def view(self, brick: int, slot: Slot, offset: int) -> typing.Any"))
      .def(
          "read",
          [](const Array& array, std::size_t brick, Address to, Address stream) {
            array.read(brick, pointer_at(to), pointer_at(stream));
          },
          "brick"_a, "to"_a, "stream"_a, WithoutGil())
      .def(
          "write",
          [](Array& array, std::size_t brick, Address from, Address stream) {
            array.write(brick, pointer_at(from), pointer_at(stream));
          },
          "brick"_a, "source"_a, "stream"_a, WithoutGil());
}

}  // namespace brickfield::python
