#pragma once

#include <optional>
#include <vector>

#include "brickfield/kind.hpp"
#include "brickfield/plan.hpp"

namespace brickfield {

/// A Fourier, cosine, sine or Hartley transform between two fields of one team.
///
///     Plan plan = Fft{.input = grid, .type = f64}.commit();
///     Array spectrum{plan.output(), c128};
///     plan.forward(density, spectrum);
///
/// A DFT multiplies by `exp(-2 pi i j k / n)` going forward and by its conjugate going backward, where `j` and `k`
/// count from each field's origin. Out of place, the source of either direction survives.
struct BRICKFIELD_API Fft {
  Field input;
  /// Default: the balanced layout that takes the fewest exchanges, on the input's CPUs and GPUs; see `Plan::output()`.
  std::optional<Field> output{};
  /// The input's elements. With a real type, the last of `axes` whose kind is `dft` is halved to `n / 2 + 1` complex
  /// entries; `backward` then ignores the imaginary parts that a real array's spectrum cannot have, as NumPy does.
  /// If no kind is `dft`, the output is real too.
  Type type = c128;
  /// The axes to transform, each once; negative values count from the last. Default: all. The others are batches.
  std::optional<std::vector<int>> axes{};
  /// One for each of `axes`. `backward` applies the inverse of each. Default: all `dft`.
  std::vector<Kind> kinds{};
  /// Whether the input and output may share memory. Each buffer must then be large enough for both of its bricks.
  bool in_place = false;
  double forward_scale = 1;
  double backward_scale = 1;
  /// How the output is stored, if not in the input's precision: `c64` for an input of `f16`, say. Both sides must be
  /// computed in one precision.
  std::optional<Type> output_type{};
  /// The arrays that each call transforms, all on these fields. They share their messages.
  int arrays = 1;

  /// The layouts, schedule and workspace that `commit` would give, without allocating them. Collective.
  Description describe(const Options& options = {}) const;

  /// Collective. Throws the same `Error` on every rank if the description is wrong or any rank lacks the memory.
  Plan commit(const Options& options = {}) const;
};

}  // namespace brickfield
