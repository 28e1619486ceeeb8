#pragma once

#include <gtest/gtest.h>

#include "api/harness/world.hpp"
#include "team/harness/gpu_runtime.hpp"
#include "team/harness/memory.hpp"

namespace brickfield::test {

/// The world in reverse, so that ranks in the team differ from those in the world.
inline const Team& team() {
  static const Team reversed = world().split_strided(last_rank(), -1, world().size());
  return reversed;
}

/// The rank so many places further round the ring of `team()`.
inline int neighbour(int steps) { return (team().rank() + team().size() + steps) % team().size(); }

struct Setting {
  Device device;
  When::Mode mode = When::Mode::now;
  /// Where the local buffers of puts and gets lie.
  Device local = device;
};

inline void PrintTo(const Setting& setting, std::ostream* out) {
  constexpr std::array modes{"now", "nonblocking", "on a stream"};
  *out << to_string(setting.device) << ", " << modes.at(static_cast<std::size_t>(setting.mode)) << ", buffers on "
       << to_string(setting.local);
}

/// A fixture for operations in one mode, on one device.
class InMode : public testing::TestWithParam<Setting> {
 protected:
  void SetUp() override {
    if (device().is_gpu()) {
      SKIP_WITHOUT_GPU();
    }
  }

  static Device device() { return GetParam().device; }
  static bool streams() { return GetParam().mode == When::Mode::on_stream; }
  static When when() { return {GetParam().mode, streams() ? gpu_runtime().stream() : nullptr}; }

  /// Ranks that share a GPU take turns on it, which is slow.
  static int repeats(int on_host, int on_gpu) { return device().is_gpu() ? on_gpu : on_host; }

  static Symmetric symmetric(const Bytes& contents) { return symmetric_with(team(), contents, device()); }
  static Area buffer(const Bytes& contents) { return {contents, GetParam().local}; }

  /// Writes an area in time for the next operation: on a stream, only just.
  static void prepare(const Area& area, const Bytes& contents) {
    if (!streams() || !area.device.is_gpu()) return area.write(contents);
    gpu_runtime().upload_late(area.data, contents.data(), std::ssize(contents));
  }

  /// The least that the mode asks for before this rank's buffers are read or used again.
  static void complete() {
    if (streams()) gpu_runtime().wait_for_stream();
    if (GetParam().mode == When::Mode::nonblocking) team().quiet();
  }

  /// Afterwards all ranks' operations have arrived.
  static void meet() {
    if (streams()) gpu_runtime().wait_for_stream();
    team().barrier();
  }
};

}  // namespace brickfield::test

/// Runs a suite of `InMode` as Cpu/Suite and Gpu/Suite, in each mode.
#define INSTANTIATE_IN_EACH_MODE(Suite)                                                                         \
  INSTANTIATE_TEST_SUITE_P(Cpu, Suite, testing::Values(Setting{host}, Setting{host, When::Mode::nonblocking})); \
  INSTANTIATE_TEST_SUITE_P(                                                                                     \
      Gpu, Suite,                                                                                               \
      testing::Values(Setting{gpu()}, Setting{gpu(), When::Mode::nonblocking}, Setting{gpu(), When::Mode::on_stream}))
