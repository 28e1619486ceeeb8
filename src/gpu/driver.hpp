#pragma once

#include <cuda.h>

#include <memory>
#include <string>

#include "plan/machine.hpp"

namespace brickfield::gpu_kernel {

/// Throws an `Error` that says what was being done, unless the call succeeded.
void check(CUresult result, const char* doing);

/// One GPU, through the primary context that the CUDA runtime uses too. It lives as long as the process.
class Context {
 public:
  explicit Context(int index);

  /// Makes the context current, and afterwards the caller's again.
  class Scope {
   public:
    explicit Scope(const Context& context) : pushed_(cuCtxPushCurrent(context.context_) == CUDA_SUCCESS) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      CUcontext own = nullptr;
      if (pushed_) cuCtxPopCurrent(&own);
    }

   private:
    bool pushed_;
  };

  int attribute(CUdevice_attribute which) const;

  /// Filled from `contents`, or with zeros if that is null. Ready for any stream on return.
  std::shared_ptr<void> allocate(Index bytes, const void* contents = nullptr) const;

  int architecture;
  Engine engine;

 private:
  int index_;
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
  /// For filling new memory without waiting for the caller's work.
  CUstream stream_ = nullptr;
};

}  // namespace brickfield::gpu_kernel
