#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "harness/arena.hpp"
#include "harness/machine.hpp"
#include "harness/scalar.hpp"

namespace bench {
namespace {

/// Calls `work(start, count)` on each thread's share of `size` bytes.
template <class Work>
void share_bytes(Index size, int threads, const Work& work) {
  if (threads == 1) return work(0, size);
#pragma omp parallel for num_threads(threads)
  for (int thread = 0; thread < threads; ++thread) {
    const Index start = size * thread / threads;
    work(start, size * (thread + 1) / threads - start);
  }
}

/// Calls `visit(sum, global scalar index, value)` on a part's scalars, and adds up the sums that it leaves.
template <class Real, class Visit>
Fingerprint walk(Real* data, const Part& part, int threads, const Visit& visit) {
  constexpr Index piece = 4096;
  const bf::Brick& brick = part.brick;
  const Indices extents = brick.shape();
  const Indices global_strides = packed_strides(part.grid.shape);
  const Index scalars = part.grid.scalars_per_element();
  const Index size = brick.size();
  const Index plane = part.plane();
  std::vector<Fingerprint> sums((size + piece - 1) / piece);

#pragma omp parallel for num_threads(threads)
  for (Index start = 0; start < size; start += piece) {
    const Index end = std::min(size, start + piece);
    Fingerprint sum;
    for (Index next = start; next < end;) {
      Index position = brick.offset.value_or(0);
      Index global = 0;
      for (Index axis = std::ssize(extents) - 1, rest = next; axis >= 0; rest /= extents[axis--]) {
        position += rest % extents[axis] * brick.strides[axis];
        global += (brick.lower[axis] + rest % extents[axis]) * global_strides[axis];
      }
      const Index run = std::min(end - next, extents.back() - next % extents.back());
      for (Index i = 0; i < run; ++i) {
        const Index first = (position + i * brick.strides.back()) * scalars;
        for (Index k = 0; k < scalars; ++k) visit(sum, (global + i) * scalars + k, data[stored_at(first + k, plane)]);
      }
      next += run;
    }
    sums[start / piece] = sum;
  }
  return std::accumulate(sums.begin(), sums.end(), Fingerprint{});
}

class HostArena final : public Arena {
 public:
  explicit HostArena(const bf::Team& team) : Arena(team, bf::host), helpers_(team.size() == 1 ? core_count() : 1) {}

  std::string name() const override { return processor_name(); }

  std::shared_ptr<void> allocate(Index bytes) const override {
    void* data = std::aligned_alloc(64, (bytes / 64 + 1) * 64);
    if (data == nullptr) throw std::bad_alloc();
    return {data, std::free};
  }

  void poison(void* data, Index bytes) const override {
    share_bytes(bytes, helpers_,
                [&](Index start, Index count) { std::memset(static_cast<char*>(data) + start, 0xff, count); });
  }

  void fill(const Part& part, const Noise& noise) const override {
    walk_any(part, [&]<class Real>(Fingerprint&, Index scalar, Real& value) { value = Real(noise(scalar)); });
  }

  Fingerprint fingerprint(const Part& part) const override {
    return walk_any(part,
                    [](Fingerprint& sum, Index scalar, auto value) { sum.add(scalar, static_cast<double>(value)); });
  }

  void copy(void* to, const void* from, Index bytes, int threads) const override {
    share_bytes(bytes, threads, [&](Index start, Index count) {
      std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start, count);
    });
  }

  void download(void* to, const void* from, Index bytes) const override { copy(to, from, bytes, helpers_); }

  double seconds(const std::function<void()>& work) const override { return wall_seconds(work); }

 private:
  template <class Visit>
  Fingerprint walk_any(const Part& part, const Visit& visit) const {
    return as_reals(part.grid.type, part.data, [&](auto* data) { return walk(data, part, helpers_, visit); });
  }

  int helpers_;  ///< The threads that do untimed work.
};

}  // namespace

std::unique_ptr<Arena> make_host_arena(const bf::Team& team) { return std::make_unique<HostArena>(team); }

double wall_seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace bench
