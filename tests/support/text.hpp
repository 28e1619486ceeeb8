#pragma once

#include <string>

#include "support/fft_case.hpp"

// Cases in full, for failure messages.
namespace brickfield::test {

std::string text(const Indices& indices);
std::string text(const std::vector<int>& axes);
std::string text(const std::vector<Kind>& kinds);

/// The members that are set, as a designated initialiser.
std::string text(const Brick& brick);

std::string text(const Tiling& tiling);
std::string text(const FftCase& fft);

}  // namespace brickfield::test
