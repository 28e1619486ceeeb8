#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {

inline int product_of(const std::vector<int>& values, std::size_t first, std::size_t last) {
  return std::accumulate(values.begin() + static_cast<Index>(first), values.begin() + static_cast<Index>(last), 1,
                         std::multiplies<>());
}

inline Loop loop_of(int extent, int axis, int weight, int table_weight, const std::vector<Term>& terms,
                    bool is_shared = false) {
  Loop loop{extent, axis, weight, table_weight, is_shared, {}};
  std::copy(terms.begin(), terms.end(), loop.terms);
  return loop;
}

/// One axis of the tile. Until `choose_strides` has run, a term's `stride` is the number of its digit, from 1.
struct Axis {
  int axis;
  /// A batch axis is one digit that no stage transforms.
  std::vector<int> radices;
  std::vector<int> digits{};
  int chirp = 1;
  std::vector<int> padded_radices{};
  std::vector<int> padded_digits{};
  /// The blocks of a cluster that share the first digit's results.
  int blocks = 1;
  /// The entries that the other axes' stages work on, and whether they are results.
  int extent = 0;
  bool is_done = false;

  /// The digits of an input index, from digit `first` down.
  std::vector<Term> input_terms(std::size_t first) const {
    std::vector<Term> terms;
    for (std::size_t d = first; d < radices.size(); ++d) {
      terms.push_back({0, product_of(radices, d + 1, radices.size()) * chirp, d == first ? 0 : radices[d], digits[d]});
    }
    for (const Term& term : padded_terms(0))
      terms.push_back({first < radices.size() ? chirp : 0, term.divisor, term.radix, term.stride});
    return terms;
  }

  /// The digits of an index within the chirp's convolution, from digit `first` down.
  std::vector<Term> padded_terms(std::size_t first) const {
    std::vector<Term> terms;
    for (std::size_t d = first; d < padded_radices.size(); ++d) {
      terms.push_back({0, product_of(padded_radices, d + 1, padded_radices.size()), d == first ? 0 : padded_radices[d],
                       padded_digits[d]});
    }
    return terms;
  }

  /// The digits of a result's index, which the first `count` stages have made, the lowest first.
  static std::vector<Term> result_terms(const std::vector<int>& radices, const std::vector<int>& digits,
                                        std::size_t count) {
    std::vector<Term> terms(count);
    for (std::size_t d = 0; d < count; ++d)
      terms[d] = {0, product_of(radices, 0, d), d + 1 == count ? 0 : radices[d], digits[d]};
    return terms;
  }

  /// The radices as one block holds them.
  std::vector<int> held() const {
    std::vector<int> own = radices;
    if (blocks > 1) own[0] /= blocks;
    return own;
  }

  /// Over the results of the first `count` stages.
  Loop results(std::size_t count) const {
    return loop_of(product_of(held(), 0, count), axis, 1, 0, result_terms(held(), digits, count),
                   blocks > 1 && count > 0);
  }

  /// Over `count` inputs or, once it is done, results.
  Loop entries(int count, int table_weight = 0) const {
    if (!is_done) return loop_of(count, axis, 1, table_weight, input_terms(0));
    std::vector<Term> all = result_terms(held(), digits, radices.size());
    if (chirp > 1 && !all.empty()) all.back().radix = held().back();
    for (const Term& term : padded_terms(0)) {
      all.push_back({0, term.divisor * product_of(held(), 0, radices.size()), term.radix, term.stride});
    }
    return loop_of(count / blocks, axis, 1, table_weight, all, blocks > 1);
  }
};

}  // namespace brickfield::gpu_kernel
