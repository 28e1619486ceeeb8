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
  static const Topology found = [] {
#ifdef __x86_64__
    const bool is_intel = __builtin_cpu_is("intel") != 0;
#else
    const bool is_intel = false;
#endif
    constexpr Index part = Index{32} << 20;
    const Index shared = cache_size(_SC_LEVEL3_CACHE_SIZE, part);
    return Topology{cache_size(_SC_LEVEL2_CACHE_SIZE, Index{1} << 20), is_intel ? shared : std::min(part, shared),
                    is_intel};
  }();
  return found;
}

}  // namespace brickfield
