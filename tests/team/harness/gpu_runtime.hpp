#pragma once

#include <memory>

#include "brickfield/device.hpp"
#include "brickfield/type.hpp"

namespace brickfield::test {

/// What the tests need of the vendor's runtime, with one stream that does not wait for the default one.
class GpuRuntime {
 public:
  virtual ~GpuRuntime() = default;

  virtual Index total_bytes() = 0;

  /// On the GPU, or pinned.
  virtual std::shared_ptr<void> allocate(Index bytes, Device device) = 0;

  /// Complete on return, whatever the stream is doing.
  virtual void copy(void* to, const void* from, Index bytes) = 0;

  virtual Stream stream() = 0;

  /// Queues a pause and then an upload, so that work which ignores the stream's order finds the old contents.
  /// `from` may be used again on return.
  virtual void upload_late(void* to, const void* from, Index bytes) = 0;

  virtual void wait_for_stream() = 0;
};

/// CUDA's or the mock's, whichever the program links.
GpuRuntime& gpu_runtime();

}  // namespace brickfield::test
