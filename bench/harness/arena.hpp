#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "brickfield/brick.hpp"
#include "brickfield/team.hpp"
#include "harness/case.hpp"
#include "harness/noise.hpp"

namespace bench {

/// One process's part of a global array.
struct Part {
  Grid grid;
  bf::Brick brick;
  void* data;

  Index bytes() const { return brick.buffer_size() * bf::size_of(grid.type); }

  /// The real numbers before the imaginary parts of planar data, or else 0.
  Index plane() const { return grid.planar ? brick.buffer_size() : 0; }
};

/// Where a contest is held: the memory and the clock of one device on each member of a team.
class Arena {
 public:
  Arena(bf::Team team, bf::Device device) : team_(std::move(team)), device_(device) {}
  virtual ~Arena() = default;

  const bf::Team& team() const { return team_; }
  bf::Device device() const { return device_; }

  /// The stream that all work is queued on.
  virtual bf::Stream stream() const { return nullptr; }

  /// The device's make and model.
  virtual std::string name() const = 0;

  /// Plain memory, aligned to 64 bytes at least.
  virtual std::shared_ptr<void> allocate(Index bytes) const = 0;

  /// Writes NaN everywhere.
  virtual void poison(void* data, Index bytes) const = 0;

  virtual void fill(const Part& part, const Noise& noise) const = 0;
  virtual Fingerprint fingerprint(const Part& part) const = 0;

  /// The plain copy that times are also counted in.
  virtual void copy(void* to, const void* from, Index bytes, int threads) const = 0;

  /// Copies to host memory, and waits.
  virtual void download(void* to, const void* from, Index bytes) const = 0;

  /// How long `work` and all that it queues take on this process.
  virtual double seconds(const std::function<void()>& work) const = 0;

 private:
  bf::Team team_;
  bf::Device device_;
};

/// Host memory on each member of `team`.
std::unique_ptr<Arena> make_host_arena(const bf::Team& team);

/// How long `work` takes by the host's clock.
double wall_seconds(const std::function<void()>& work);

}  // namespace bench
