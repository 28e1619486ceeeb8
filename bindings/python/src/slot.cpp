#include "slot.hpp"

#include <algorithm>

namespace brickfield::python {

Indices array_shape(const Brick& brick) {
  Indices shape = brick.shape();
  for (const Indices* ghosts : {&brick.ghosts_lower, &brick.ghosts_upper}) {
    for (std::size_t a = 0; a < std::min(shape.size(), ghosts->size()); ++a) shape[a] += (*ghosts)[a];
  }
  return shape;
}

Slot::Slot(std::string label, const Brick& brick, Type element)
    : name(std::move(label)),
      type(element),
      is_pairs(element == c32 || element == bc32),
      shape(array_shape(brick)),
      strides(brick.strides),
      device(brick.device),
      bytes(brick.buffer_size() * size_of(element)),
      start(brick.position(brick.lower) * size_of(element)),
      is_full(brick.buffer_size() == brick.size()),
      run_start_(start),
      run_bytes_(brick.size() == 0 ? 0 : dense_run(brick.shape(), strides) * size_of(element)) {
  for (std::size_t a = 0; a < shape.size(); ++a) {
    const Index step = strides[a] * size_of(element);
    start -= brick.ghosts_lower[a] * step;
    run_start_ += std::min<Index>((brick.upper[a] - brick.lower[a] - 1) * step, 0);
  }
  if (brick.size() == 0) {  // The library has no buffer for it, but its array may have ghosts.
    start = 0;
    bytes = size_of(element);
    for (std::size_t a = shape.size(); a-- > 0;) {
      strides[a] = std::max<Index>(bytes / size_of(element), 1);
      bytes *= shape[a];
    }
    is_full = bytes == 0;
  }
  if (!is_pairs) return;
  type = real_of(element);
  for (Index& stride : strides) stride *= 2;
  shape.push_back(2);
  strides.push_back(1);
}

Buffer Slot::take(nb::handle array, bool writes) const {
  if (is_empty() && array.is_none()) return {};
  const Tensor tensor = share(array, name, writes);

  // The array's own type may be the pair. NumPy's bfloat16 can only be shared as its bits.
  const bool is_paired = is_pairs && tensor.dtype() == dtype_of(complex_of(type));
  const bool is_bits = type == bf16 && tensor.dtype() == nb::dtype<std::uint16_t>();
  if (tensor.dtype() != dtype_of(type) && !is_paired && !is_bits) {
    throw Error(format("{} has type {}, but the plan takes {}{}.", name, type_name(tensor.dtype()),
                       is_pairs ? "pairs of " : "", name_of(type)));
  }
  const std::size_t axes = shape.size() - (is_paired ? 1 : 0);
  const auto given = [&](const Index* values) { return tuple_of({values, values + tensor.ndim()}); };
  const auto wanted = [&](Indices values, Index unit) {
    values.resize(axes);
    for (Index& value : values) value /= unit;
    return tuple_of(values);
  };
  if (tensor.ndim() != axes || !std::equal(tensor.shape_ptr(), tensor.shape_ptr() + axes, shape.begin())) {
    throw Error(format("{} has shape {}, but its brick, with any ghosts, has {}.", name, given(tensor.shape_ptr()),
                       wanted(shape, 1)));
  }
  if (is_empty()) return {};

  check_device(tensor, name, device);
  for (std::size_t a = 0; a < axes; ++a) {
    if (shape[a] == 1 || step_of(tensor, a) == static_cast<Address>(strides[a] * size_of(type))) continue;
    throw Error(format("{} has strides {}, in elements, but its brick has {}. Copy it, or give the brick its strides.",
                       name, given(tensor.stride_ptr()), wanted(strides, is_paired ? 2 : 1)));
  }
  const Address address = reinterpret_cast<Address>(tensor.data()) - start;
  if (device.is_gpu() && address % size_of(real_of(type)) != 0) {
    throw Error(name + " is not aligned to its real numbers, as a GPU needs.");
  }
  return {tensor, address, address + run_start_, run_bytes_};
}

void bind_slot(nb::module_& module) {
  nb::class_<Slot>(module, "Slot", "The array that stands for one buffer of a brick.")
      .def(nb::init<std::string, const Brick&, Type>(), "name"_a, "brick"_a, "type"_a)
      .def("take", &Slot::take, "array"_a.none(), "writes"_a)
      .def_ro("name", &Slot::name)
      .def_ro("type", &Slot::type)
      .def_ro("is_pairs", &Slot::is_pairs)
      .def_prop_ro("shape", as_tuple<Slot>(&Slot::shape))
      .def_prop_ro("strides", as_tuple<Slot>(&Slot::strides))
      .def_ro("device", &Slot::device, nb::rv_policy::copy)
      .def_ro("nbytes", &Slot::bytes)
      .def_ro("start", &Slot::start)
      .def_prop_ro("is_empty", &Slot::is_empty)
      .def_ro("is_full", &Slot::is_full);
}

}  // namespace brickfield::python
