#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_ON_STREAM == static_cast<int>(When::Mode::on_stream) &&
              BF_SIGNAL_ADD == static_cast<int>(SignalOp::add));
static_assert(BF_ATOMIC_XOR == static_cast<int>(Atomic::bit_xor) &&
              BF_LESS_EQUAL == static_cast<int>(Compare::less_equal));

namespace {

Runs runs_from_c(bf_runs runs) { return {runs.count, runs.bytes, runs.remote_stride, runs.local_stride}; }

}  // namespace

bf_status bf_put(bf_place to, const void* from, bf_index bytes, int rank, const bf_when* when) {
  return guarded(__func__, [&] { put(from_c(to), from, bytes, rank, from_c(when)); });
}

bf_status bf_put_runs(bf_place to, const void* from, bf_runs runs, int rank, const bf_when* when) {
  return guarded(__func__, [&] { put(from_c(to), from, runs_from_c(runs), rank, from_c(when)); });
}

bf_status bf_get(void* to, bf_place from, bf_index bytes, int rank, const bf_when* when) {
  return guarded(__func__, [&] { brickfield::get(to, from_c(from), bytes, rank, from_c(when)); });
}

bf_status bf_get_runs(void* to, bf_place from, bf_runs runs, int rank, const bf_when* when) {
  return guarded(__func__, [&] { brickfield::get(to, from_c(from), runs_from_c(runs), rank, from_c(when)); });
}

bf_status bf_put_signal(bf_place to, const void* from, bf_index bytes, bf_place signal, uint64_t value, bf_signal_op op,
                        int rank, const bf_when* when) {
  return guarded(__func__, [&] {
    put_signal(from_c(to), from, bytes, from_c(signal), value, static_cast<SignalOp>(op), rank, from_c(when));
  });
}

bf_status bf_atomic(bf_place variable, bf_type type, bf_atomic_op op, const void* value, const void* expected,
                    void* old, int rank, const bf_when* when) {
  return guarded(__func__, [&] {
    atomic(from_c(variable), scalar_from_c(type), static_cast<Atomic>(op), value, expected, old, rank, from_c(when));
  });
}

bf_status bf_poll(bf_place variable, bf_type type, bf_compare compare, const void* value, int* holds) {
  return guarded(__func__, [&] {
    *required(holds, result_name) =
        to_c(poll(from_c(variable), scalar_from_c(type), static_cast<Compare>(compare), value));
  });
}

bf_status bf_wait_until(bf_place variable, bf_type type, bf_compare compare, const void* value, const bf_when* when) {
  return guarded(__func__, [&] {
    wait_until(from_c(variable), scalar_from_c(type), static_cast<Compare>(compare), value, from_c(when));
  });
}
