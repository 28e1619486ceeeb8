#pragma once

#include "team/path.hpp"
#include "team/segment.hpp"

namespace brickfield {

/// Loads and stores, on the ranks' memory as this process has mapped it.
class DirectPath final : public Path {
 public:
  DirectPath(const Segment& segment, Mover& mover) : addresses_(segment.addresses.data()), mover_(mover) {}

  void put(int rank, Index offset, const void* from, const Runs& runs, When when) override {
    mover_.copy(addresses_[rank] + offset, runs.remote_stride, from, runs.local_stride, runs.count, runs.bytes, when);
  }

  void get(void* to, int rank, Index offset, const Runs& runs, When when) override {
    mover_.copy(to, runs.local_stride, addresses_[rank] + offset, runs.remote_stride, runs.count, runs.bytes, when);
  }

  std::uint64_t atomic(int rank, Index offset, const AtomicCall& call, When when) override {
    return mover_.atomic(addresses_[rank] + offset, call, when);
  }

  void complete(int /*rank*/, When when) override { mover_.complete(when); }

 private:
  char* const* addresses_;
  Mover& mover_;
};

}  // namespace brickfield
