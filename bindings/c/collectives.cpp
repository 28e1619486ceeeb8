#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_REDUCE_MAX == static_cast<int>(Reduction::max) &&
              BF_REDUCE_XOR == static_cast<int>(Reduction::bit_xor));

bf_status bf_barrier(const bf_symmetric* memory, const bf_when* when) {
  return guarded(__func__, [&] { barrier(object(memory), from_c(when)); });
}

bf_status bf_broadcast(bf_place to, bf_place from, bf_index bytes, int root, const bf_when* when) {
  return guarded(__func__, [&] { broadcast(from_c(to), from_c(from), bytes, root, from_c(when)); });
}

bf_status bf_all_gather(bf_place to, bf_place from, bf_index bytes, const bf_when* when) {
  return guarded(__func__, [&] { all_gather(from_c(to), from_c(from), bytes, from_c(when)); });
}

bf_status bf_all_to_all(bf_place to, bf_place from, bf_index bytes, const bf_when* when) {
  return guarded(__func__, [&] { all_to_all(from_c(to), from_c(from), bytes, from_c(when)); });
}

bf_status bf_all_reduce(bf_place to, bf_place from, bf_index count, bf_type type, bf_reduction op,
                        const bf_when* when) {
  return guarded(__func__, [&] {
    all_reduce(from_c(to), from_c(from), count, scalar_from_c(type), static_cast<Reduction>(op), from_c(when));
  });
}
