#include "device/topology.hpp"

#include <unistd.h>

#include <algorithm>

namespace brickfield {
namespace {

/// The C library answers 0 where the processor does not tell, as many Arm ones do not.
Index cache_size(int name, Index typical) {
  const Index bytes = sysconf(name);
  return bytes > 0 ? bytes : typical;
}

}  // namespace

const Topology& topology() {
  // A server's last-level cache is reported whole, though one core reaches or gets only a part of it.
  constexpr Index usable = Index{32} << 20;
  static const Topology found{cache_size(_SC_LEVEL2_CACHE_SIZE, Index{1} << 20),
                              std::min(usable, cache_size(_SC_LEVEL3_CACHE_SIZE, usable))};
  return found;
}

}  // namespace brickfield
