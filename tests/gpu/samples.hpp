#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "gpu/blueprint.hpp"
#include "plan/harness/scenario.hpp"

namespace brickfield::test {

inline constexpr gpu_kernel::Multiprocessor amd_multiprocessor{.vendor = Vendor::amd, .warp_size = 64};

/// A family of GPU kernels in one precision.
struct KernelSample {
  /// One of `features_of`.
  std::string family;
  /// A transform that takes such a kernel on any GPU.
  FftCase fft;

  /// The source of that kernel.
  std::string source(const Engine& engine, const gpu_kernel::Multiprocessor& multiprocessor = {}) const;

  /// Fit to be a part of a test's name.
  std::string name() const;

  friend std::ostream& operator<<(std::ostream& out, const KernelSample& sample) { return out << sample.name(); }
};

/// Each family in both precisions.
std::vector<KernelSample> kernel_samples();

/// Whether the bytes are an ELF file, as the machine code of both vendors is, with the kernels that a launch needs.
bool holds_kernels(const std::string& code);

}  // namespace brickfield::test
