#pragma once

#include "bind.hpp"

namespace brickfield::python {

/// An argument of a collective call. Any value gets in, so that the ranks can refuse a wrong one together.
template <class T>
struct Deferred {
  /// Needs the GIL.
  void check(const char* call, const char* name, const char* wanted) const {
    if (!value) throw Error(format("{}: {} is {!r}, but has to be {}.", call, name, given, wanted));
  }

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `check` comes first.
  const T& operator*() const { return *value; }

  nb::handle given;
  std::optional<T> value;
};

/// `Team::agree` for work that needs the GIL. It is called without.
template <class Work>
void agree_with_gil(const Team& team, const Work& work) {
  team.agree([&] {
    const nb::gil_scoped_acquire acquired;
    work();
  });
}

}  // namespace brickfield::python

template <class T>
struct nanobind::detail::type_caster<brickfield::python::Deferred<T>> {
  NB_TYPE_CASTER(brickfield::python::Deferred<T>, make_caster<remove_opt_mono_t<T>>::Name)

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.given = source;
    if (T converted{}; try_cast(source, converted)) value.value = std::move(converted);
    return true;
  }
};
