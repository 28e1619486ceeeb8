#pragma once

#include <atomic>
#include <span>

#include "brickfield/type.hpp"

namespace brickfield::cpu {

/// Items dealt out to threads in even runs. A thread that has done its own run helps with the others', so that a core
/// that is held up does not hold up all, while memory mostly stays with the core that touched it last time.
class Shares {
 public:
  /// `memory` has `memory_bytes(threads)`.
  Shares(Index items, int threads, char* memory) : runs_(reinterpret_cast<Run*>(memory), threads) {
    for (Index i = 0; i < threads; ++i) runs_[i] = {items * i / threads, items * (i + 1) / threads};
  }

  static Index memory_bytes(int threads) { return threads * Index{128}; }

 private:
  friend class Claims;

  struct alignas(64) Run {
    Index next;
    Index end;
    /// Hardware fetches cache lines in pairs.
    alignas(64) char gap = 0;
  };

  std::span<Run> runs_;
};

/// One thread's way through the shares.
class Claims {
 public:
  Claims(const Shares& shares, int thread) : runs_(shares.runs_), run_(thread), runs_left_(runs_.size()) {}

  /// An item that no other thread gets, or -1 if none is left.
  Index next() {
    if (runs_.size() == 1) return runs_[0].next < runs_[0].end ? runs_[0].next++ : -1;
    for (; runs_left_ > 0; --runs_left_, run_ = (run_ + 1) % runs_.size()) {
      const std::atomic_ref next(runs_[run_].next);
      if (next.load(std::memory_order_relaxed) >= runs_[run_].end) continue;
      if (const Index item = next.fetch_add(1, std::memory_order_relaxed); item < runs_[run_].end) return item;
    }
    return -1;
  }

 private:
  std::span<Shares::Run> runs_;
  std::size_t run_;
  std::size_t runs_left_;
};

}  // namespace brickfield::cpu
