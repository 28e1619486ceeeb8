#include "gpu/banks.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace brickfield::gpu_kernel {
namespace {

/// Shared memory serves this many bytes at once, if no two of them are in one bank.
constexpr int bank_bytes = 128;

/// The value of each digit at some place; entry 0 is unused.
using Digits = std::vector<int>;

void add_digits(const Loop& loop, int i, Digits& digits) {
  for (const Term& term : loop.terms) {
    if (term.stride == 0) continue;
    const int digit = (term.range != 0 ? i % term.range : i) / term.divisor;
    digits[term.stride] += term.radix != 0 ? digit % term.radix : digit;
  }
}

class Banks {
 public:
  Banks(const Blueprint& blueprint, const std::vector<int>& radices)
      : radices_(radices),
        banks_(bank_bytes / static_cast<int>(size_of(blueprint.type))),
        overflow_(radices.size() + 1) {
    for (const Stage& stage : blueprint.stages) {
      const std::span loops(blueprint.loops.data() + stage.first_loop, stage.loops);
      sample(loops, (stage.loads ? 0 : 1) + (stage.stores ? 0 : 1));
      if (!stage.mirrors || blueprint.shape.woven_axis >= 0) continue;
      // The last entry of a half spectrum, which a weave never keeps in the tile, lies one step beyond the end of a
      // digit.
      Digits last(radices.size() + 1);
      add_digits(loops[stage.mirror_loop], stage.length, last);
      for (std::size_t d = 1; d < last.size(); ++d) overflow_[d] = last[d] >= radices[d - 1] ? 1 : 0;
    }
  }

  /// The stride of each digit, and after them the size of the tile.
  std::vector<int> strides(const std::vector<int>& gaps) const {
    std::vector<int> result{0};
    int size = 1;
    for (std::size_t d = 0; d < radices_.size(); ++d) {
      result.push_back(size + gaps[d]);
      size += (radices_[d] - 1) * result.back();
      if (overflow_[d + 1] != 0) size = radices_[d] * result.back() + 1;
    }
    result.push_back(size);
    return result;
  }

  /// The turns that the sampled accesses take, over those that they would take without conflicts.
  double conflicts(const std::vector<int>& strides) const {
    int turns = 0;
    int least = 0;
    for (const Group& group : groups_) {
      std::array<int, bank_bytes / 8> hits{};
      for (const Digits& digits : group.threads) {
        int place = 0;
        for (std::size_t d = 1; d < digits.size(); ++d) place += digits[d] * strides[d];
        ++hits[place & (banks_ - 1)];
      }
      turns += group.accesses * *std::max_element(hits.begin(), hits.end());
      least += group.accesses;
    }
    return static_cast<double>(turns) / least;
  }

  int banks() const { return banks_; }

 private:
  /// Threads that shared memory serves together.
  struct Group {
    int accesses;
    std::vector<Digits> threads;
  };

  void sample(std::span<const Loop> loops, int accesses) {
    int count = 1;
    for (const Loop& loop : loops) count *= loop.extent;
    for (const int which : {0, 1, 2, 3, 5, 8, 13, 22}) {
      Group& group = groups_.emplace_back(Group{accesses, {}});
      const int first = which % static_cast<int>(ceil_div(count, banks_)) * banks_;
      for (int thread = first; thread < std::min(first + banks_, count); ++thread) {
        Digits& digits = group.threads.emplace_back(radices_.size() + 1);
        int number = thread;
        for (const Loop& loop : loops) {
          add_digits(loop, number % loop.extent, digits);
          number /= loop.extent;
        }
      }
    }
  }

  const std::vector<int>& radices_;
  int banks_;
  Digits overflow_;
  std::vector<Group> groups_;
};

}  // namespace

void choose_strides(Blueprint& blueprint, const std::vector<int>& radices, const Engine& engine) {
  const Banks banks(blueprint, radices);
  const Index bytes = size_of(blueprint.type);
  const int counters = blueprint.shape.cluster > 1 ? 1 : 0;
  std::vector<int> gaps(radices.size());
  const double packed = banks.strides(gaps).back();
  const auto cost = [&](const std::vector<int>& trial) {
    const std::vector<int> strides = banks.strides(trial);
    if ((strides.back() + counters) * bytes > engine.tile_bytes) return std::numeric_limits<double>::infinity();
    return banks.conflicts(strides) + 1.5 * strides.back() / packed;
  };
  double best = cost(gaps);
  for (bool improved = true; improved;) {
    improved = false;
    for (std::size_t d = 1; d < gaps.size(); ++d) {
      std::vector<int> trial = gaps;
      for (trial[d] = 0; radices[d] > 1 && trial[d] < banks.banks(); ++trial[d]) {
        const double now = cost(trial);
        if (now >= best - 1e-9) continue;
        best = now;
        gaps = trial;
        improved = true;
      }
    }
  }

  const std::vector<int> strides = banks.strides(gaps);
  blueprint.shape.tile_places = strides.back();
  blueprint.shared_bytes = (strides.back() + counters) * bytes;
  for (Stage& stage : blueprint.stages) stage.stride = strides[stage.stride];
  for (Loop& loop : blueprint.loops) {
    for (Term& term : loop.terms) term.stride = strides[term.stride];
  }
}

}  // namespace brickfield::gpu_kernel
