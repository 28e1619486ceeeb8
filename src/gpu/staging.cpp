#include "gpu/staging.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "gpu/banks.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// Global memory moves in sectors of this size; a stage whose neighbouring threads cover less would waste the rest.
constexpr Index sector_bytes = 32;

int product_of(const std::vector<int>& values, std::size_t first, std::size_t last) {
  return std::accumulate(values.begin() + static_cast<Index>(first), values.begin() + static_cast<Index>(last), 1,
                         std::multiplies<>());
}

Loop loop_of(int extent, int axis, int weight, int table_weight, const std::vector<Term>& terms,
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

/// A stage's twiddles with those of neighbouring butterflies side by side.
std::vector<Exact> twiddles_by_output(int radix, int rest) {
  const std::vector<Exact> by_butterfly = stage_twiddles(radix, rest);
  std::vector<Exact> table(by_butterfly.size());
  for (std::size_t i = 0; i < table.size(); ++i) table[i % (radix - 1) * rest + i / (radix - 1)] = by_butterfly[i];
  return table;
}

class Staging {
 public:
  Staging(Blueprint& blueprint, const Pass& pass) : blueprint_(blueprint), pass_(pass), axes_(pass.axes()) {
    for (int a = pass.last(); a >= 0; --a) add_axis(a);
  }

  void run(const Engine& engine) {
    drafts_.push_back(copy_stage());
    for (const Transform& transform : pass_.transforms) add_transform(transform);
    drafts_.push_back(copy_stage());
    // Butterflies load and store for themselves wherever that wastes no part of a sector.
    const bool is_shared = pass_.method.cluster > 1;
    if (is_shared || !scatters(drafts_[1], pass_.source)) drafts_.erase(drafts_.begin());
    if (!(is_shared && drafts_.size() == 2) && !scatters(drafts_[drafts_.size() - 2], pass_.target)) drafts_.pop_back();
    drafts_.front().stage.loads = drafts_.back().stage.stores = true;
    for (Draft& draft : drafts_) emit(draft);
    if (drafts_.size() > 1) choose_strides(blueprint_, radices_, engine);
  }

 private:
  struct Draft {
    Stage stage;
    std::vector<Loop> loops;
  };

  void add_axis(int a) {
    const Transform* transform = pass_.transform_along(a);
    Axis& axis = axes_[a] = {a, {static_cast<int>(pass_.tile[a])}};
    axis.extent = axis.radices[0];
    if (transform != nullptr) {
      const Recipe& recipe = transform->recipe;
      axis.radices = recipe.radices;
      if (transform == pass_.transforms.data()) axis.blocks = pass_.method.cluster;
      axis.chirp = static_cast<int>(recipe.chirp);
      axis.padded_radices = recipe.padded_radices;
      if (!is_complex(pass_.source.type) && transform->real) axis.extent = static_cast<int>(recipe.length);
    }
    const auto number = [&](const std::vector<int>& radices) {
      std::vector<int> digits(radices.size());
      for (std::size_t d = radices.size(); d-- > 0;) {
        radices_.push_back(radices[d]);
        digits[d] = static_cast<int>(radices_.size());
      }
      return digits;
    };
    axis.padded_digits = number(axis.padded_radices);
    axis.digits = number(axis.held());
  }

  /// Adds the loops over the other axes to those of the stage's own.
  Draft draft(Stage stage, std::vector<Loop> loops) const {
    for (const Axis& other : axes_) {
      if (other.axis != stage.axis) loops.push_back(other.entries(other.extent));
    }
    std::erase_if(loops, [](const Loop& loop) { return loop.extent == 1 && !loop.is_shared; });
    return {stage, loops};
  }

  static Stage stage_of(const Axis& axis, int radix) {
    Stage stage{};
    stage.axis = axis.axis;
    stage.radix = radix;
    stage.chirp = axis.chirp;
    stage.length = product_of(axis.radices, 0, axis.radices.size()) * axis.chirp;
    return stage;
  }

  Draft copy_stage() const {
    const Axis& axis = axes_.back();
    return draft(stage_of(axis, 1), {axis.entries(axis.extent)});
  }

  void add_transform(const Transform& transform) {
    Axis& axis = axes_[transform.axis];
    const int length = static_cast<int>(transform.recipe.length);
    const bool is_packed = transform.real && length < (pass_.inverse ? pass_.target : pass_.source).extents.back();
    if (is_packed && pass_.inverse) add_mirror(axis, length);
    const std::size_t first = drafts_.size();
    for (std::size_t d = 0; d < axis.radices.size(); ++d) add_butterflies(axis, d);
    if (axis.chirp > 1) add_convolution(axis, transform.recipe.padded);
    drafts_[first].stage.widens = transform.real && !is_packed && pass_.inverse;
    drafts_.back().stage.joins = pass_.twiddle && pass_.twiddle->axis == transform.axis;
    axis.is_done = true;
    axis.extent = transform.real && !pass_.inverse ? static_cast<int>(pass_.tile.back()) : length;
    if (is_packed && !pass_.inverse) add_mirror(axis, length);
  }

  int add_twiddles(int radix, int rest) {
    return blueprint_.add_table(Index{radix - 1} * rest, [=] { return twiddles_by_output(radix, rest); });
  }

  void add_butterflies(const Axis& axis, std::size_t d) {
    Stage stage = stage_of(axis, axis.radices[d]);
    const int done = product_of(axis.radices, 0, d);
    const int rest = stage.length / done / stage.radix;
    // Indices matter at an axis's first stage, for the inputs, and at its last, for the results.
    stage.weight = rest > 1 ? rest : done;
    stage.stride = axis.digits[d];
    stage.table_weight = rest;
    if (rest > 1) {
      stage.after = Step::twiddle;
      stage.twiddles = add_twiddles(stage.radix, rest);
    }
    drafts_.push_back(draft(stage, {loop_of(rest, axis.axis, 1, 1, axis.input_terms(d + 1)), axis.results(d)}));
  }

  /// Forward by decimation in frequency and back by decimation in time, so that no reordering is needed.
  void add_convolution(const Axis& axis, Index padded) {
    const std::vector<int>& radices = axis.padded_radices;
    const Index length = axis.chirp;
    const int outer = product_of(axis.radices, 0, axis.radices.size());
    const int chirps = blueprint_.add_table(padded, [=] {
      std::vector<Exact> values = chirp(length);
      values.resize(padded);
      return values;
    });
    std::vector<Draft> way_back;
    for (std::size_t d = 0; d < radices.size(); ++d) {
      Stage stage = stage_of(axis, radices[d]);
      const int done = product_of(radices, 0, d);
      const int rest = product_of(radices, d + 1, radices.size());
      stage.stride = axis.padded_digits[d];
      stage.weight = rest * outer;
      stage.table_weight = rest > 1 ? rest : done;
      stage.before = d == 0 ? Step::chirp : Step::none;
      stage.after = rest > 1 ? Step::twiddle : Step::convolve;
      stage.twiddles = rest > 1 ? add_twiddles(stage.radix, rest) : 0;
      stage.factors = rest > 1 ? chirps : blueprint_.add_table(padded, [=] { return chirp_spectrum(length, padded); });
      drafts_.push_back(draft(
          stage, {loop_of(rest, axis.axis, outer, 1, axis.padded_terms(d + 1)),
                  loop_of(done, axis.axis, outer, rest > 1 ? 0 : 1, Axis::result_terms(radices, axis.padded_digits, d)),
                  axis.results(axis.radices.size())}));
      if (rest == 1) continue;
      way_back.push_back(drafts_.back());
      std::swap(way_back.back().stage.before, way_back.back().stage.after);
    }
    drafts_.insert(drafts_.end(), way_back.rbegin(), way_back.rend());
  }

  void add_mirror(const Axis& axis, int half) {
    Stage stage = stage_of(axis, 2);
    stage.mirrors = true;
    stage.factors = blueprint_.add_table(half / 2 + 1, [half, inverse = pass_.inverse] {
      std::vector<Exact> values = mirror_factors(Index{2} * half, half / 2 + 1, inverse);
      for (Exact& value : values) value = inverse ? std::conj(value) : value;
      return values;
    });
    drafts_.push_back(draft(stage, {axis.entries(half / 2 + 1, 1)}));
  }

  /// Whether the points of a butterfly lie so close in the view that its neighbours cannot fill their sectors.
  bool scatters(const Draft& draft, const View& view) const {
    const Stage& stage = draft.stage;
    const bool is_pair =
        (&view == &pass_.source ? blueprint_.shape.source : blueprint_.shape.target).element == Element::real_pairs;
    return !stage.mirrors && stage.axis == view.order().back() &&
           stage.weight * size_of(view.type) * (is_pair ? 2 : 1) < sector_bytes;
  }

  /// Neighbouring threads take neighbours in global memory where a stage goes there, and otherwise along the rows.
  void emit(Draft& draft) {
    Stage& stage = draft.stage;
    const std::vector<int> order = (stage.loads || !stage.stores ? pass_.source : pass_.target).order();
    const auto key = [&](const Loop& loop) {
      const auto slowness = std::find(order.rbegin(), order.rend(), loop.axis) - order.rbegin();
      return std::pair{stage.loads || stage.stores ? slowness : -loop.axis, stage.stores ? loop.weight : 0};
    };
    std::stable_sort(draft.loops.begin(), draft.loops.end(),
                     [&](const Loop& a, const Loop& b) { return key(a) < key(b); });
    const auto own =
        std::find_if(draft.loops.begin(), draft.loops.end(), [&](const Loop& loop) { return loop.axis == stage.axis; });
    stage.mirror_loop = stage.mirrors ? static_cast<int>(own - draft.loops.begin()) : 0;
    stage.first_loop = static_cast<int>(blueprint_.loops.size());
    stage.loops = static_cast<int>(draft.loops.size());
    blueprint_.loops.insert(blueprint_.loops.end(), draft.loops.begin(), draft.loops.end());
    blueprint_.stages.push_back(stage);
  }

  Blueprint& blueprint_;
  const Pass& pass_;
  std::vector<Axis> axes_;
  /// Of all digits, from the fastest in shared memory.
  std::vector<int> radices_;
  std::vector<Draft> drafts_;
};

}  // namespace

void add_stages(Blueprint& blueprint, const Pass& pass, const Engine& engine) { Staging(blueprint, pass).run(engine); }

}  // namespace brickfield::gpu_kernel
