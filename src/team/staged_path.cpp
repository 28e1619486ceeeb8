#include "team/staged_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "team/reclaim.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

constexpr Index payload_bytes = Index{1} << 20;

Runs one_run(Index bytes) { return {1, bytes, bytes, bytes}; }

}  // namespace

struct StagedPath::Request {
  enum class What { put, get, atomic };
  What what;
  Index offset;
  /// Packed in the payload.
  Runs runs{};
  AtomicCall call{};
  /// The answer.
  std::uint64_t old = 0;
  bool failed = false;
};

/// MPI alone writes the first three counts, and the owner's thread the fourth.
struct StagedPath::Mailbox {
  std::uint64_t tickets;
  std::uint64_t released;
  std::uint64_t asked;
  alignas(64) std::uint64_t done;
  Request request;
  std::array<char, payload_bytes> payload;
};

StagedPath::StagedPath(const Team& team, char* own, Mover& mover)
    : own_(own),
      mover_(mover),
      mailbox_(std::make_unique<Mailbox>()),
      window_(team.transport().expose(new_identity(team), mailbox_.get(), sizeof(Mailbox))),
      server_([this](const std::stop_token& stop) { serve(stop); }) {}

StagedPath::~StagedPath() = default;

void StagedPath::put(int rank, Index offset, const void* from, const Runs& runs, When when) {
  move(rank, offset, const_cast<char*>(static_cast<const char*>(from)), runs, true, when);
}

void StagedPath::get(void* to, int rank, Index offset, const Runs& runs, When when) {
  move(rank, offset, static_cast<char*>(to), runs, false, when);
}

std::uint64_t StagedPath::atomic(int rank, Index offset, const AtomicCall& call, When when) {
  mover_.complete(when);
  return ask(rank, {Request::What::atomic, offset, {}, call}, nullptr);
}

void StagedPath::move(int rank, Index offset, char* local, const Runs& runs, bool puts, When when) {
  mover_.complete(when);
  std::vector<char> packed(std::min(runs.count * runs.bytes, payload_bytes));
  in_parts(runs, payload_bytes, [&](Index here, Index there, Runs part) {
    const Index bytes = part.local_stride = part.bytes;
    if (puts) mover_.copy(packed.data(), bytes, local + here, runs.local_stride, part.count, bytes, {});
    ask(rank, {puts ? Request::What::put : Request::What::get, offset + there, part}, packed.data());
    if (!puts) mover_.copy(local + here, runs.local_stride, packed.data(), bytes, part.count, bytes, {});
  });
}

std::uint64_t StagedPath::ask(int rank, const Request& request, char* payload) {
  const auto count = [&](Index offset, Atomic op, std::uint64_t value) {
    return window_->atomic(rank, offset, {op, sizeof value, value, 0, true}, {});
  };
  const std::uint64_t ticket = count(offsetof(Mailbox, tickets), Atomic::add, 1);
  while (count(offsetof(Mailbox, released), Atomic::fetch, 0) != ticket) std::this_thread::yield();

  const Runs data = one_run(request.runs.count * request.runs.bytes);
  window_->put(rank, offsetof(Mailbox, request), &request, one_run(sizeof request), nonblocking);
  if (request.what == Request::What::put) window_->put(rank, offsetof(Mailbox, payload), payload, data, nonblocking);
  window_->complete(rank, {});
  count(offsetof(Mailbox, asked), Atomic::set, ticket + 1);
  for (std::uint64_t done = ticket; done != ticket + 1; std::this_thread::yield()) {
    window_->get(&done, rank, offsetof(Mailbox, done), one_run(sizeof done), {});
  }

  Request answer = request;
  window_->get(&answer, rank, offsetof(Mailbox, request), one_run(sizeof answer), {});
  if (request.what == Request::What::get) window_->get(payload, rank, offsetof(Mailbox, payload), data, {});
  count(offsetof(Mailbox, released), Atomic::set, ticket + 1);
  if (answer.failed) throw Error(fmt::format("Symmetric: the GPU of rank {} failed to carry out an operation.", rank));
  return answer.old;
}

void StagedPath::carry_out(Request& request) {
  const Runs& runs = request.runs;
  char* const place = own_ + request.offset;
  char* const payload = mailbox_->payload.data();
  if (request.what == Request::What::put) {
    mover_.copy(place, runs.remote_stride, payload, runs.local_stride, runs.count, runs.bytes, {});
  } else if (request.what == Request::What::get) {
    mover_.copy(payload, runs.local_stride, place, runs.remote_stride, runs.count, runs.bytes, {});
  } else {
    request.call.fetches = true;
    request.old = mover_.atomic(place, request.call, {});
  }
}

void StagedPath::serve(const std::stop_token& stop) {
  // It naps ever longer while nobody asks.
  std::chrono::microseconds nap{0};
  for (std::uint64_t served = 0; !stop.stop_requested();) {
    if (std::atomic_ref(mailbox_->asked).load(std::memory_order_acquire) != served + 1) {
      std::this_thread::sleep_for(nap);
      nap = std::min(nap + std::chrono::microseconds{1}, std::chrono::microseconds{500});
      continue;
    }
    try {
      carry_out(mailbox_->request);
    } catch (const Error&) {
      mailbox_->request.failed = true;
    }
    std::atomic_ref(mailbox_->done).store(++served, std::memory_order_release);
    nap = {};
  }
}

}  // namespace brickfield
