#include "brickfield/one_sided.hpp"

#include <fmt/format.h>

#include <cstring>

#include "api/places.hpp"
#include "device/host_steps.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

[[noreturn]] void refuse_runs(const char* call, const Runs& runs) {
  throw Error(fmt::format(
      "{}: {} runs of {} bytes cannot be {} bytes apart in the symmetric memory and {} in the local buffer.", call,
      runs.count, runs.bytes, runs.remote_stride, runs.local_stride));
}

/// Returns whether there is anything to move.
bool check_move(const char* call, const Place& place, const void* local, const Runs& runs, int rank, When when) {
  Index span = runs.count == 0 ? 0 : runs.bytes;
  if (runs.count != 1) {
    Index local_span = 0;
    const bool are_apart = runs.count == 0 || (runs.remote_stride >= runs.bytes && runs.local_stride >= runs.bytes);
    if (runs.count < 0 || runs.bytes < 0 || !are_apart) refuse_runs(call, runs);
    if (span > 0 && (__builtin_mul_overflow(runs.count, runs.remote_stride, &span) ||
                     __builtin_mul_overflow(runs.count, runs.local_stride, &local_span)))
      refuse_runs(call, runs);
    if (span > 0) span -= runs.remote_stride - runs.bytes;
  }
  check_place(call, place, span, rank);
  check_when(call, place, when);
  if (span > 0 && local == nullptr) throw Error(fmt::format("{}: the local buffer is null.", call));
  return span > 0;
}

std::uint64_t bits_of(const char* call, const void* value, Index bytes) {
  if (value == nullptr) throw Error(fmt::format("{}: a value that it needs is null.", call));
  std::uint32_t narrow = 0;
  std::uint64_t wide = 0;
  bytes == 4 ? std::memcpy(&narrow, value, sizeof narrow) : std::memcpy(&wide, value, sizeof wide);
  return narrow | wide;
}

/// A condition on a variable of this rank.
class Condition {
 public:
  Condition(const char* call, const Place& variable, Scalar type, Compare compare, const void* value)
      : state_(variable.memory.state()), offset_(variable.offset), type_(type), compare_(compare) {
    check_scalar(call, variable, type);
    check_place(call, variable, size_of(type), state_.rank);
    if (!is_integer(type)) throw Error(fmt::format("{}: the variable has to be an integer.", call));
    if (compare < Compare::equal || compare > Compare::less_equal) {
      throw Error(fmt::format("{}: there is no comparison {}.", call, static_cast<int>(compare)));
    }
    value_ = bits_of(call, value, size_of(type));
  }

  bool is_met() const {
    if (state_.window != nullptr) state_.window->refresh();
    const std::uint64_t bits = read();
    return host_steps::with_integer(
        type_, [&]<class T>(T /*zero*/) { return holds(static_cast<T>(bits), compare_, static_cast<T>(value_)); });
  }

  void queue(Stream stream) const { state_.gpu->queue_wait(address(), type_, compare_, value_, stream); }

 private:
  /// A GPU's variable is copied, since a kernel for each look would hold up the kernels that it waits for.
  std::uint64_t read() const {
    const Index bytes = size_of(type_);
    if (state_.gpu == nullptr) return state_.mover.atomic(address(), {Atomic::fetch, bytes, 0, 0, true}, {});
    std::uint64_t copy = 0;
    state_.mover.copy(&copy, bytes, address(), bytes, 1, bytes, {});
    return bits_of("wait_until", &copy, bytes);
  }

  char* address() const { return state_.segment->addresses[state_.rank] + offset_; }

  const Symmetric::State& state_;
  Index offset_;
  Scalar type_;
  Compare compare_;
  std::uint64_t value_;
};

}  // namespace

void put(Place to, const void* from, const Runs& runs, int rank, When when) {
  if (check_move("put", to, from, runs, rank, when))
    to.memory.state().data_path(rank).put(rank, to.offset, from, runs, when);
}

void get(void* to, Place from, const Runs& runs, int rank, When when) {
  if (check_move("get", from, to, runs, rank, when))
    from.memory.state().data_path(rank).get(to, rank, from.offset, runs, when);
}

void put_signal(Place to, const void* from, Index bytes, Place signal, std::uint64_t value, SignalOp op, int rank,
                When when) {
  constexpr const char* call = "put_signal";
  const Runs runs{1, bytes, bytes, bytes};
  const bool moves = check_move(call, to, from, runs, rank, when);
  check_together(call, to, signal);
  check_scalar(call, signal, Scalar::u64);
  check_place(call, signal, sizeof value, rank);
  if (op != SignalOp::set && op != SignalOp::add)
    throw Error(fmt::format("{}: there is no operation {}.", call, static_cast<int>(op)));

  Symmetric::State& data = to.memory.state();
  Symmetric::State& flags = signal.memory.state();
  Path& signal_path = flags.atomic_path(rank);
  if (moves) {
    Path& path = data.data_path(rank);
    path.put(rank, to.offset, from, runs, when);
    // One mover keeps the order by itself.
    if (&path != &data.direct || &signal_path != &flags.direct) path.complete(rank, when);
  }
  signal_path.atomic(rank, signal.offset, {op == SignalOp::add ? Atomic::add : Atomic::set, sizeof value, value}, when);
}

void atomic(Place variable, Scalar type, Atomic op, const void* value, const void* expected, void* old, int rank,
            When when) {
  constexpr const char* call = "atomic";
  check_scalar(call, variable, type);
  const Index bytes = size_of(type);
  check_place(call, variable, bytes, rank);
  check_when(call, variable, when);
  if (op < Atomic::fetch || op > Atomic::bit_xor)
    throw Error(fmt::format("{}: there is no operation {}.", call, static_cast<int>(op)));
  if (is_complex(type) || (!is_integer(type) && op > Atomic::swap)) {
    throw Error("atomic: floating-point numbers have only fetch, set and swap, and complex ones none.");
  }
  if (old != nullptr && when.mode == When::Mode::on_stream)
    throw Error("atomic: an operation on a stream cannot return a value.");

  const AtomicCall bits{op, bytes, op == Atomic::fetch ? 0 : bits_of(call, value, bytes),
                        op == Atomic::compare_swap ? bits_of(call, expected, bytes) : 0, old != nullptr};
  const std::uint64_t wide = variable.memory.state().atomic_path(rank).atomic(rank, variable.offset, bits, when);
  const auto narrow = static_cast<std::uint32_t>(wide);
  if (old != nullptr) bytes == 4 ? std::memcpy(old, &narrow, sizeof narrow) : std::memcpy(old, &wide, sizeof wide);
}

bool poll(Place variable, Scalar type, Compare compare, const void* value) {
  if (Condition("poll", variable, type, compare, value).is_met()) return true;
  variable.memory.team().transport().progress();
  return false;
}

void wait_until(Place variable, Scalar type, Compare compare, const void* value, When when) {
  const Condition condition("wait_until", variable, type, compare, value);
  check_when("wait_until", variable, when);
  const Symmetric::State& state = variable.memory.state();
  if (when.mode == When::Mode::on_stream) {
    if (state.remote == nullptr) return condition.queue(when.stream);
    // Updates from other nodes may arrive only while this rank calls MPI.
    state.mover.complete(when);
  }
  state.team.transport().wait_for([&] { return condition.is_met(); }, state.remote != nullptr);
}

}  // namespace brickfield
