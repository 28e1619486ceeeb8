#include "brickfield/collectives.hpp"

#include <fmt/format.h>

#include <cstring>

#include "api/places.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

using What = Collective::What;

/// A checked collective operation.
class Operation {
 public:
  Operation(const char* name, const Place& to, const Place& from, const Collective& call, When when)
      : to_(to), from_(from), state_(to.memory.state()), call_(call), when_(when) {
    check_together(name, to, from);
    check_when(name, to, when);
    if (when.mode == When::Mode::nonblocking)
      throw Error(fmt::format("{}: a collective operation has no nonblocking form.", name));
    check_place(name, from, call.bytes, call.root);
    const bool gathers = call.what == What::all_gather || call.what == What::all_to_all;
    to_bytes_ = call.bytes;
    if (gathers && __builtin_mul_overflow(call.bytes, state_.size, &to_bytes_)) refuse_place(name, to, call.bytes, 0);
    from_bytes_ = call.what == What::all_to_all ? to_bytes_ : call.bytes;
    for (int rank = 0; rank < state_.size; ++rank) {
      check_place(name, to, to_bytes_, rank);
      if (call.what != What::broadcast) check_place(name, from, from_bytes_, rank);
    }
    const bool overlap = state_.segment == from.memory.state().segment && to.offset < from.offset + from_bytes_ &&
                         from.offset < to.offset + to_bytes_;
    if (overlap && (gathers || to.offset != from.offset)) {
      throw Error(
          fmt::format("{}: the target at offset {} overlaps the source at offset {}.", name, to.offset, from.offset));
    }
  }

  void run() {
    if (state_.remote != nullptr || from_.memory.state().remote != nullptr) return through_mpi();
    NodeBarrier* const direct = state_.gpu == nullptr ? state_.team.transport().heap->barrier() : nullptr;
    if (direct != nullptr && from_bytes_ > 0 && from_bytes_ * state_.size <= 2 * NodeBarrier::note_bytes)
      return through_notes(*direct);
    barrier(to_.memory, when_);
    if (call_.bytes > 0) call_.what == What::all_reduce ? reduce_own_share() : fetch_blocks();
    barrier(to_.memory, when_);
  }

 private:
  char* own(const Place& place) const { return place.memory.state().segment->addresses[state_.rank] + place.offset; }

  /// Queued without waiting: the barrier that follows completes it.
  When queued() const { return when_.mode == When::Mode::now ? nonblocking : when_; }

  /// Calls `fetch(to, rank, offset)` for each block of this rank's target, which is so far into that rank's source.
  template <class Fetch>
  void each_block(const Fetch& fetch) const {
    if (call_.what == What::broadcast) return fetch(own(to_), call_.root, 0);
    // Each rank starts with its own, so that not all read rank 0 at once.
    for (int i = 0; i < state_.size; ++i) {
      const int rank = (state_.rank + i) % state_.size;
      fetch(own(to_) + rank * call_.bytes, rank, call_.what == What::all_to_all ? state_.rank * call_.bytes : 0);
    }
  }

  void fetch_blocks() const {
    const Index bytes = call_.bytes;
    each_block([&](char* to, int rank, Index offset) {
      if (rank == state_.rank && to == own(from_)) return;
      from_.memory.state().direct.get(to, rank, from_.offset + offset, {1, bytes, bytes, bytes}, queued());
    });
  }

  /// Ranks take disjoint shares, so the source may be the target, and each value is combined once and in rank order.
  void reduce_own_share() const {
    const Index size = size_of(call_.type);
    const Box share = grid_box({call_.bytes / size}, {state_.size}, state_.rank);
    if (share.empty()) return;
    const Index start = share.lower[0] * size;
    state_.mover.reduce({state_.handle(), to_.offset + start, from_.memory.state().handle(), from_.offset + start,
                         share.extent(0), call_.type, call_.op},
                        queued());
  }

  /// A few bytes travel with the signals of one barrier, and each rank makes its own result.
  void through_notes(NodeBarrier& direct) const {
    const bool sends = call_.what != What::broadcast || call_.root == state_.rank;
    const KernelHandle notes = direct.exchange(sends ? own(from_) : own(to_), sends ? from_bytes_ : 0);
    if (call_.what == What::all_reduce) {
      const KernelHandle result{state_.handle().peers + state_.rank, 0, 1};
      return state_.mover.reduce(
          {result, to_.offset, notes, 0, call_.bytes / size_of(call_.type), call_.type, call_.op}, {});
    }
    each_block(
        [&](char* to, int rank, Index offset) { std::memcpy(to, notes.peers[rank].memory + offset, call_.bytes); });
  }

  void through_mpi() {
    state_.mover.complete(when_);
    state_.team.barrier();
    if (call_.bytes == 0) return;
    const bool reads = call_.what != What::broadcast || call_.root == state_.rank;
    if (state_.gpu == nullptr) {
      call_.to = own(to_);
      call_.from = reads ? own(from_) : nullptr;
      return state_.team.transport().run(call_);
    }
    std::vector<char> source(reads ? from_bytes_ : 0);
    std::vector<char> target(to_bytes_);
    if (reads) state_.mover.copy(source.data(), from_bytes_, own(from_), from_bytes_, 1, from_bytes_, {});
    call_.to = target.data();
    call_.from = source.data();
    state_.team.transport().run(call_);
    state_.mover.copy(own(to_), to_bytes_, target.data(), to_bytes_, 1, to_bytes_, {});
  }

  const Place& to_;
  const Place& from_;
  Symmetric::State& state_;
  Collective call_;
  When when_;
  Index to_bytes_;
  Index from_bytes_;
};

}  // namespace

void barrier(const Symmetric& memory, When when) {
  check_when("barrier", memory, when);
  Symmetric::State& state = memory.state();
  if (when.mode == When::Mode::nonblocking) throw Error("barrier: a collective operation has no nonblocking form.");
  if (when.mode == When::Mode::on_stream) {
    if (state.remote == nullptr) return state.gpu->queue_barrier(state.handle(), when.stream);
    state.mover.complete(when);
  }
  state.team.barrier();
}

void broadcast(Place to, Place from, Index bytes, int root, When when) {
  Operation("broadcast", to, from, {.what = What::broadcast, .bytes = bytes, .root = root}, when).run();
}

void all_gather(Place to, Place from, Index bytes, When when) {
  Operation("all_gather", to, from, {.what = What::all_gather, .bytes = bytes}, when).run();
}

void all_to_all(Place to, Place from, Index bytes, When when) {
  Operation("all_to_all", to, from, {.what = What::all_to_all, .bytes = bytes}, when).run();
}

void all_reduce(Place to, Place from, Index count, Scalar type, Reduction op, When when) {
  constexpr const char* name = "all_reduce";
  check_scalar(name, to, type);
  check_scalar(name, from, type);
  if (op < Reduction::sum || op > Reduction::bit_xor)
    throw Error(fmt::format("{}: there is no operation {}.", name, static_cast<int>(op)));
  if ((op > Reduction::max && !is_integer(type)) || (op > Reduction::product && is_complex(type))) {
    throw Error("all_reduce: bitwise operations need integers, and min and max real numbers.");
  }
  Index bytes = 0;
  if (__builtin_mul_overflow(count, size_of(type), &bytes)) refuse_place(name, to, count, 0);
  Operation(name, to, from, {.what = What::all_reduce, .bytes = bytes, .type = type, .op = op}, when).run();
}

}  // namespace brickfield
