#include "gpu/blueprint.hpp"

#include <algorithm>
#include <limits>

#include "gpu/piece_map.hpp"
#include "gpu/staging.hpp"
#include "plan/scheme.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// Twiddles of a higher order are products of two roots.
constexpr Index longest_root_table = 4096;

Side side_of(const Pass& pass, const View& view) {
  Side side{Element::complex, -1, Format::plain, view.encoding.planar, {}, -1, view.pieces.size() > 1, {}};
  if (view.encoding.narrow) side.format = view.encoding.narrow == f16 ? Format::half : Format::brain;
  if (!is_complex(view.type)) {
    const Transform* along = pass.transform_along(pass.last());
    side.element = pass.is_woven()                          ? Element::woven
                   : along != nullptr && along->is_packed() ? Element::real_pairs
                                                            : Element::real;
  }
  const int fastest = view.order().back();
  if (!side.in_pieces && view.pieces[0].strides[fastest] == view.element_bytes()) side.contiguous = fastest;
  for (int a = 0; side.in_pieces && a < view.axes(); ++a)
    side.ranges[a] = static_cast<int>(lower_bounds(view, a).size());
  return side;
}

/// Picks the threads that leave the fewest idle in each stage's last round, and that fill a multiprocessor.
void choose_threads(Blueprint& blueprint, const Engine& engine, const Multiprocessor& multiprocessor) {
  const int warp = multiprocessor.warp_size;
  const Index words = size_of(blueprint.type) / 4;
  Index radix = 1;
  for (const Stage& stage : blueprint.stages) radix = std::max<Index>(radix, stage.radix);
  const Index by_memory = std::clamp<Index>((engine.tile_bytes + 1024) / (blueprint.shared_bytes + 1024), 1, 16);
  double best = std::numeric_limits<double>::infinity();
  for (int threads = warp; threads <= multiprocessor.threads_per_block; threads += warp) {
    const Stage& first = blueprint.stages.front();
    const Index in_flight = std::min(ceil_div(blueprint.butterflies_in(first), threads) * first.radix, 64 / words);
    const Index registers = std::min<Index>(
        round_up(std::max(radix * (radix > 16 ? 5 : 4) / 4, in_flight) * words + 16 + 8 * words, 8), 255);
    // Registers are dealt out in four parts, each to whole warps.
    const Index warps = multiprocessor.registers / 4 / (registers * warp) * 4;
    const Index blocks = std::min({by_memory, warps * warp / threads, Index{1536} / threads});
    if (blocks == 0) continue;
    double busy = 0;
    double spent = 0;
    for (const Stage& stage : blueprint.stages) {
      const Index count = blueprint.butterflies_in(stage);
      busy += static_cast<double>(count * stage.radix);
      spent += static_cast<double>(round_up(count, threads) * stage.radix);
    }
    const Index resident = std::min(blocks, ceil_div(blueprint.blocks, engine.units));
    const double cost = (1 + spent / busy) * (1 + 200.0 / static_cast<double>(resident * threads)) *
                        (1 + 0.3 / static_cast<double>(resident));
    if (cost >= best) continue;
    best = cost;
    blueprint.shape.threads = threads;
    blueprint.shape.occupancy =
        static_cast<int>(multiprocessor.vendor == Vendor::amd ? ceil_div(blocks * threads / warp, 4) : blocks);
  }
}

/// Gives the sides their strands and factors.
void plan_weaves(Blueprint& blueprint, const Pass& pass) {
  const Transform& transform = pass.transforms.front();
  const Scheme scheme(transform.kind, transform.length, pass.inverse);
  blueprint.shape.woven_axis = transform.axis;
  blueprint.inverse = scheme.inverse;
  for (const bool going_in : {true, false}) {
    const Weave& weave = going_in ? scheme.in : scheme.out;
    Side& side = going_in ? blueprint.shape.source : blueprint.shape.target;
    std::ranges::transform(weave.strands, side.strands, [](const brickfield::Strand& s) {
      const auto narrow = [](Index value) { return static_cast<int>(value); };
      return Strand{narrow(s.count), narrow(s.first), narrow(s.gap), narrow(s.start), narrow(s.step), s.sign};
    });
    if (weave.has_factors) side.factors = blueprint.add_table(weave.entries, [=] { return scheme.factors(going_in); });
  }
}

void plan_transforms(Blueprint& blueprint, const Pass& pass, const Engine& engine,
                     const Multiprocessor& multiprocessor) {
  Shape& shape = blueprint.shape;
  for (int a = 0; a < pass.axes(); ++a) {
    shape.tile[a] = static_cast<int>(pass.tile[a]);
    shape.is_transformed[a] = pass.transform_along(a) != nullptr;
  }
  blueprint.blocks = tile_count(pass.extents(), pass.tile) * shape.cluster;
  if (pass.is_woven()) plan_weaves(blueprint, pass);
  add_stages(blueprint, pass, engine);
  shape.stages = static_cast<int>(blueprint.stages.size());
  choose_threads(blueprint, engine, multiprocessor);
  if (!pass.twiddle) return;
  const Index order = pass.twiddle->order;
  if (order > longest_root_table) {
    shape.root_shift = Roots::shift_for(order);
    return;
  }
  shape.roots = blueprint.add_table(order, [order] {
    const Roots roots(order);
    std::vector<Exact> values(order);
    for (Index k = 0; k < order; ++k) values[k] = roots(k);
    return values;
  });
}

void plan_pointwise(Blueprint& blueprint, const Pass& pass) {
  Shape& shape = blueprint.shape;
  shape.threads = 256;
  shape.tile[0] = 4;
  if (pass.multiply) {
    const bool mirrors = pass.multiply->kind == Multiply::Kind::mirror;
    shape.factor = mirrors ? Factor::mirror : Factor::table;
    shape.factor_axis = pass.multiply->axis;
    shape.roots = mirrors ? mirror_period : 0;
    if (mirrors) blueprint.extents[shape.factor_axis] = pass.multiply->length / 4 + 1;
    blueprint.add_table(multiplier_size(pass), [pass] { return multiplier(pass); });
  }
  const Index count = product(blueprint.extents);
  blueprint.blocks = ceil_div(count, Index{shape.threads} * shape.tile[0]);
  shape.has_long_indices = count > std::numeric_limits<int>::max();
}

}  // namespace

Blueprint::Blueprint(const Pass& pass, const Engine& engine, const Multiprocessor& multiprocessor)
    : type(complex_of(pass.source.type)), inverse(pass.inverse), extents(pass.target.extents) {
  shape.woven_axis = -1;
  shape.cluster = pass.method.cluster;
  shape.axes = pass.axes();
  shape.source = side_of(pass, pass.source);
  shape.target = side_of(pass, pass.target);
  if (pass.transforms.empty()) {
    plan_pointwise(*this, pass);
  } else {
    plan_transforms(*this, pass, engine, multiprocessor);
  }
}

int Blueprint::add_table(Index size, std::function<std::vector<Exact>()> values) {
  const auto start = static_cast<int>(constant_count());
  tables.push_back({size, std::move(values)});
  return start;
}

Index Blueprint::butterflies_in(const Stage& stage) const {
  Index count = 1;
  for (int l = 0; l < stage.loops; ++l) count *= loops[stage.first_loop + l].extent;
  return stage.loads ? ceil_div(count, shape.cluster) : count;
}

Index Blueprint::constant_count() const {
  Index count = 0;
  for (const Table& table : tables) count += table.size;
  return count;
}

}  // namespace brickfield::gpu_kernel
