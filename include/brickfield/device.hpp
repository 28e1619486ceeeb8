#pragma once

#include <compare>
#include <string>
#include <vector>

#include "brickfield/error.hpp"

namespace brickfield {

/// Where memory lies: the host, pinned host memory, or one GPU. The CPU works on both kinds of host memory.
struct Device {
  enum class Kind { host, pinned, gpu };
  Kind kind = Kind::host;
  int index = 0;  ///< Which of this process's GPUs, as the vendor's runtime numbers them.

  constexpr bool is_gpu() const { return kind == Kind::gpu; }
  friend constexpr auto operator<=>(const Device&, const Device&) = default;
};

inline constexpr Device host{};
inline constexpr Device pinned{Device::Kind::pinned};
constexpr Device gpu(int index = 0) { return {Device::Kind::gpu, index}; }

/// A `cudaStream_t`. Null is the default stream.
using Stream = void*;

/// The host, then each GPU that this process can use.
BRICKFIELD_API std::vector<Device> devices();

/// Whether `devices()` lists a GPU. Never throws.
BRICKFIELD_API bool gpu_available() noexcept;

/// Why no GPU is available; empty if one is.
BRICKFIELD_API std::string why_no_gpu();

/// "host", "pinned" or "gpu 0".
BRICKFIELD_API std::string to_string(Device device);

/// The instruction sets that CPU passes can use here, best first: some of "avx512", "avx2" and "baseline".
/// A plan takes the first, or the one that `BRICKFIELD_SIMD` names when it is committed.
BRICKFIELD_API std::vector<std::string> simd_targets();

}  // namespace brickfield
