#pragma once

#include <string>

#include "brickfield/fft.hpp"
#include "plan/fft.hpp"

namespace brickfield {

/// What an `Fft` asks for, still without its output. Collective: all ranks get the same `Error` if it is wrong.
FftProblem checked_problem(const Fft& fft, const Options& options);

/// The output that the `Fft` names, or else the one chosen for it. Throws the same `Error` on all ranks.
Field checked_output(const Fft& fft, const FftProblem& problem);

/// "(0, 1)", or with kinds "(0, 1) as (dct2, dft)".
std::string describe_axes(const FftProblem& problem);

}  // namespace brickfield
