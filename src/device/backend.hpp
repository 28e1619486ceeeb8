#pragma once

#include <memory>
#include <span>
#include <string>

#include "device/mover.hpp"
#include "plan/pass.hpp"

namespace brickfield {

struct DeviceInfo;

/// The memory that a prepared pass needs on its device.
struct Footprint {
  /// Its own constants.
  Index tables = 0;
  /// Needed only while it runs, so that all passes of a plan share it.
  Index tiles = 0;
};

/// A pass that is ready to run.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// `sources` and `targets` hold the address of each piece's buffer, and then for a planar view those of the buffers
  /// after them. `tiles` is the memory of its `Footprint`. Allocates nothing. On the CPU, threads may run it at once
  /// with tiles of their own. On a GPU, it only queues the work.
  virtual void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) = 0;

  /// For a pass so short that the cost of a call counts: a way to run it from the addresses of its first elements, on
  /// any number of threads at once. Null if there is none.
  using Shortcut = void (*)(const Kernel& kernel, const char* source, char* target);
  virtual Shortcut shortcut() const { return nullptr; }
};

/// Makes runs that share a GPU's memory take turns, whatever their streams. Runs that a graph captures are left alone.
class Turnstile {
 public:
  virtual ~Turnstile() = default;

  /// Makes the stream wait for the work before the last `leave`.
  virtual void enter(Stream stream) = 0;
  virtual void leave(Stream stream) = 0;
};

/// All that differs between the CPU and a GPU: memory, ordering, and the running of one pass.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Engine engine() const = 0;

  /// Zeroed, and aligned to 256 bytes. Throws an `Error` if there is not enough.
  virtual std::shared_ptr<void> allocate(Index bytes) = 0;

  /// Between this device and the host, after the work on `stream`. Complete on return.
  virtual void copy(void* to, const void* from, Index bytes, Stream stream) = 0;

  /// Waits for the work on `stream`.
  virtual void drain(Stream stream) = 0;

  /// Null if the device's work is complete when its calls return.
  virtual std::unique_ptr<Turnstile> make_turnstile() { return nullptr; }

  virtual Footprint footprint(const Pass& pass) const = 0;

  /// One kernel for each pass.
  virtual std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) = 0;
};

/// What a GPU plug-in offers.
class GpuPlatform {
 public:
  virtual ~GpuPlatform() = default;

  virtual int count() const = 0;
  virtual DeviceInfo describe(int index) const = 0;
  virtual std::shared_ptr<Backend> backend(int index) = 0;
  virtual GpuMover& mover(int index) = 0;

  /// Lets all GPUs load from and store to host memory at its own address, for as long as the result lives.
  /// `gpu` is one that the process uses anyway.
  virtual std::shared_ptr<void> pin(void* memory, Index bytes, int gpu) = 0;

  /// Whether kernels on this GPU can load from and store to `memory`.
  virtual bool can_reach(const void* memory, int gpu) = 0;
};

/// The function that a GPU plug-in exports as `brickfield_gpu_platform`. Throws an `Error` if it finds no GPU.
using GpuEntry = GpuPlatform*();

}  // namespace brickfield
