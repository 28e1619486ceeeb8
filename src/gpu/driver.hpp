#pragma once

#include <memory>
#include <string>

#include "gpu/vendor.hpp"
#include "plan/machine.hpp"

namespace brickfield::gpu_kernel {

using vendor::Function;

/// Throws an `Error` that says what was being done, unless the call succeeded.
void check(vendor::Result result, const char* doing);

/// One GPU, shared with the vendor's runtime. It lives as long as the process.
class Context {
 public:
  explicit Context(int index);

  /// Makes the GPU current, and afterwards the caller's again.
  class Scope {
   public:
    explicit Scope(const Context& context) : entered_(vendor::enter(context.binding_, &before_)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (entered_) vendor::leave(before_);
    }

   private:
    vendor::Binding before_{};
    bool entered_;
  };

  /// The library's own stream, which does not wait for the caller's work.
  Stream stream() const { return stream_; }

  /// Filled from `contents`, or with zeros if that is null. Ready for any stream on return.
  std::shared_ptr<void> allocate(Index bytes, const void* contents = nullptr) const;

  /// A launch in the driver's terms. Throws an `Error` if the geometry is beyond the GPU's limits.
  vendor::Sizes sizes(const Geometry& geometry, Index shared_bytes = 0, int cluster = 1) const;

  /// Checks the geometry and queues a kernel, inside a `Scope`. `arguments` holds the address of each argument.
  void launch(Function function, const Geometry& geometry, void** arguments, Stream stream) const;

  const std::string architecture;
  const GpuInfo properties;
  const Engine engine;

 private:
  explicit Context(const DeviceInfo& info);

  int index_;
  vendor::Binding binding_{};
  Stream stream_ = nullptr;
};

}  // namespace brickfield::gpu_kernel
