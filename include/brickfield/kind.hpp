#pragma once

#include <array>
#include <cstddef>

namespace brickfield {

/// What an `Fft` does along one axis. Each is named for its forward transform and defined as in FFTW, unscaled.
///
/// The kinds from `dct1` to `hartley` are *real kinds*: they take `n` real numbers to `n` others, and treat the real
/// and imaginary parts of complex data alike.
enum class Kind {
  dft,
  dct1,         ///< `FFTW_REDFT00`, its own inverse. It needs two points at least.
  dct2,         ///< `FFTW_REDFT10`, and backward `dct3`.
  dct3,         ///< `FFTW_REDFT01`, and backward `dct2`.
  dct4,         ///< `FFTW_REDFT11`, its own inverse.
  dst1,         ///< `FFTW_RODFT00`, its own inverse.
  dst2,         ///< `FFTW_RODFT10`, and backward `dst3`.
  dst3,         ///< `FFTW_RODFT01`, and backward `dst2`.
  dst4,         ///< `FFTW_RODFT11`, its own inverse.
  halfcomplex,  ///< `FFTW_R2HC`, and backward `FFTW_HC2R`.
  hartley,      ///< `FFTW_DHT`, its own inverse.
  none,         ///< A batch, like an axis that is not listed.
  whole,        ///< A batch of which each line ends on one rank and device, as a tridiagonal solve needs.
};

constexpr bool is_real_kind(Kind kind) { return kind > Kind::dft && kind < Kind::none; }

constexpr const char* name_of(Kind kind) {
  constexpr std::array names{"dft",  "dct1", "dct2",        "dct3",    "dct4", "dst1", "dst2",
                             "dst3", "dst4", "halfcomplex", "hartley", "none", "whole"};
  const auto number = static_cast<std::size_t>(kind);
  return number < names.size() ? names[number] : "unknown";
}

}  // namespace brickfield
