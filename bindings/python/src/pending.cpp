#include "pending.hpp"

#include <map>

namespace brickfield::python {
namespace {

using Held = std::map<const Transport*, std::map<PyObject*, nb::object>>;

/// Never destroyed: at exit the interpreter is gone.
Held& held() {
  static auto* const objects = new Held;
  return *objects;
}

}  // namespace

void hold_until_quiet(const Team& team, const nb::object& used) { held()[&team.transport()].emplace(used.ptr(), used); }

void complete(const Team& team, void (Team::*call)() const) {
  const auto earlier = held().extract(&team.transport());
  const nb::gil_scoped_release released;
  (team.*call)();
}

}  // namespace brickfield::python
