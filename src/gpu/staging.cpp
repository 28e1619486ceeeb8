#include "gpu/staging.hpp"

#include <algorithm>
#include <cstdlib>

#include "gpu/axis.hpp"
#include "gpu/banks.hpp"
#include "plan/scheme.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// Global memory moves in sectors of this size; a stage whose neighbouring threads cover less would waste the rest.
constexpr Index sector_bytes = 32;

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
    for (const Transform& transform : pass_.transforms) {
      add_transform(transform.is_woven() ? Scheme(transform.kind, transform.length, pass_.inverse).core(transform)
                                         : transform);
    }
    drafts_.push_back(pass_.is_woven() ? unweaving_stage() : copy_stage());
    // Butterflies load and store for themselves wherever that wastes no part of a sector.
    const bool is_shared = pass_.method.cluster > 1;
    if (is_shared || pass_.is_woven() || !scatters(drafts_[1], pass_.source)) drafts_.erase(drafts_.begin());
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
      if (!is_complex(pass_.source.type)) axis.extent = static_cast<int>(recipe.length);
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

  Draft unweaving_stage() const {
    const Transform& transform = pass_.transforms.front();
    const Axis& axis = axes_[transform.axis];
    Stage stage = stage_of(axis, 1);
    stage.unweaves = true;
    return draft(stage, {axis.entries(static_cast<int>(transform.length), 1)});
  }

  void add_transform(const Transform& transform) {
    Axis& axis = axes_[transform.axis];
    const int length = static_cast<int>(transform.recipe.length);
    const bool is_packed = transform.is_packed();
    if (is_packed && blueprint_.inverse) add_mirror(axis, length);
    const std::size_t first = drafts_.size();
    for (std::size_t d = 0; d < axis.radices.size(); ++d) add_butterflies(axis, d);
    if (axis.chirp > 1) add_convolution(axis, transform.recipe.padded);
    drafts_[first].stage.widens = transform.real && !is_packed && pass_.inverse;
    drafts_.back().stage.joins = pass_.twiddle && pass_.twiddle->axis == transform.axis;
    axis.is_done = true;
    axis.extent = transform.real && !blueprint_.inverse ? static_cast<int>(transform.length / 2 + 1) : length;
    if (is_packed && !blueprint_.inverse) add_mirror(axis, length);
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
    stage.goes_back = blueprint_.inverse;
    stage.factors = blueprint_.add_table(half / 2 + 1, [half, inverse = blueprint_.inverse] {
      std::vector<Exact> values = mirror_factors(Index{2} * half, half / 2 + 1, inverse);
      for (Exact& value : values) value = inverse ? std::conj(value) : value;
      return values;
    });
    drafts_.push_back(draft(stage, {axis.entries(half / 2 + 1, 1)}));
  }

  /// Whether the points of a butterfly lie so close in the view that its neighbours cannot fill their sectors.
  bool scatters(const Draft& draft, const View& view) const {
    const Stage& stage = draft.stage;
    if (pass_.is_woven()) {
      const Strand& strand = blueprint_.shape.target.strands[0];
      const bool leaves_gaps =
          std::abs(strand.step) > 1 || strand.gap == 1 || stage.weight * view.number_bytes() < sector_bytes;
      return !stage.mirrors && stage.axis == view.order().back() && leaves_gaps;
    }
    const bool is_pair =
        (&view == &pass_.source ? blueprint_.shape.source : blueprint_.shape.target).element == Element::real_pairs;
    return !stage.mirrors && stage.axis == view.order().back() &&
           stage.weight * view.element_bytes() * (is_pair ? 2 : 1) < sector_bytes;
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
    stage.mirror_loop = stage.mirrors || stage.unweaves ? static_cast<int>(own - draft.loops.begin()) : 0;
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
