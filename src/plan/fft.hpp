#pragma once

#include <vector>

#include "layout/layout.hpp"
#include "plan/axes.hpp"
#include "plan/machine.hpp"
#include "plan/schedule.hpp"

namespace brickfield {

/// A checked `Fft`, without its team.
struct FftProblem {
  const Layout* input;
  /// Null only for `choose_output`.
  const Layout* output;
  Type type;
  std::vector<int> axes;
  bool in_place = false;
  /// Empty, or one for each of `axes`.
  std::vector<Kind> kinds{};
  std::optional<Type> stored_output{};
  int arrays = 1;
  bool reproducible = false;

  Axes roles() const;
  Type output_type() const;
};

Indices output_shape(const FftProblem& problem);

/// The output that takes the fewest exchanges: the input's bricks where it can, and otherwise a brick for each worker.
Layout choose_output(const FftProblem& problem);

/// An axis of kind `whole` that the output cuts among workers, or -1.
int cut_whole_axis(const FftProblem& problem, const Layout& output);

/// Whether each brick of an in-place transform keeps its rows where they are, so that no copy is needed.
bool keeps_places(const FftProblem& problem);

/// The sources and targets that the ranks of a node can load from and store to.
enum class Reach { own, host_arrays, all_arrays };

/// The schedule of the machine's rank. A pure function: it needs neither MPI nor a GPU.
/// It is a direct one if the ranks reach enough for that.
Schedule plan_fft(const FftProblem& problem, bool inverse, double scale, const Machine& machine,
                  Reach reach = Reach::own);

}  // namespace brickfield
