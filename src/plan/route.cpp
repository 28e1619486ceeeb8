#include "plan/route.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "plan/spread.hpp"

namespace brickfield {
namespace {

/// A stage whose busiest worker has twice an even share costs more than a further exchange.
constexpr double least_balance = 0.5;

bool contains(const std::vector<int>& axes, int axis) {
  return std::find(axes.begin(), axes.end(), axis) != axes.end();
}

std::vector<int> all_but(std::vector<int> axes, const std::vector<int>& others) {
  std::erase_if(axes, [&](int axis) { return contains(others, axis); });
  return axes;
}

/// Adds stages to a forward route, and keeps track of the axes that are still to be transformed.
class RouteBuilder {
 public:
  RouteBuilder(const Side& input, const Axes& axes) : shape_(input.view.extents), type_(input.view.type) {
    route = {{}, axes.real, axes.real >= 0 ? shape_[axes.real] : 0, input.layout->order(), axes.kinds, axes.in_order};
    for (const int axis : axes.in_order ? axes.transformed : route.order) {
      if (contains(axes.transformed, axis) && (shape_[axis] > 1 || axis == route.real_axis)) left.push_back(axis);
    }
  }

  /// Adds a stage that transforms all that it can, except `reserved`.
  void add(std::vector<Share> shares, const std::vector<int>& reserved = {}) {
    Stage& stage = route.stages.emplace_back(Stage{std::move(shares), type_, type_});
    const bool halves = real_is_due() && is_whole(stage.shares, shape_, route.real_axis);
    std::vector<int> due = all_but(left, reserved);
    std::ranges::reverse(due);
    for (const int axis : due) {
      const bool waits = real_is_due() && !halves && route.kinds[axis] == Kind::dft;
      if (waits || !is_whole(stage.shares, shape_, axis)) {
        if (route.in_order) break;
        continue;
      }
      std::erase(left, axis);
      if (axis != route.real_axis) stage.axes.push_back(axis);
    }
    if (!halves) return;
    shape_[route.real_axis] = route.real_length / 2 + 1;
    stage.after = type_ = complex_of(type_);
  }

  /// Adds a stage with as many of the axes that are due whole as leaves enough to cut, and if it can `welcome` too.
  void add_spread(const std::vector<int>& reserved, const std::vector<Worker>& workers,
                  const std::vector<int>& welcome) {
    std::vector<int> whole = all_but(left, reserved);
    if (real_is_due()) {  // The real axis is given up last.
      std::erase(whole, route.real_axis);
      whole.push_back(route.real_axis);
    }
    whole.insert(whole.begin(), welcome.begin(), welcome.end());
    for (;; whole.erase(whole.begin())) {
      Spread option = spread(shape_, all_but(route.order, whole), workers);
      if (option.balance > least_balance || whole.size() == 1) return add(std::move(option.shares), reserved);
    }
  }

  /// Adds a stage in which these axes are whole, unless the last is one.
  void make_whole(const std::vector<int>& axes, const std::vector<Worker>& workers) {
    if (std::ranges::all_of(axes, [&](int axis) { return is_whole(route.stages.back().shares, shape_, axis); })) return;
    add(spread(shape_, all_but(route.order, axes), workers).shares);
  }

  /// The axes that a last stage with these shares can be left with.
  std::vector<int> reserve(const std::vector<Share>& shares, const Indices& shape) const {
    const auto is_cut = [&](int axis) { return !is_whole(shares, shape, axis); };
    std::vector<int> axes(left.begin(), route.in_order ? std::ranges::find_if(left, is_cut) : left.end());
    std::erase_if(axes, is_cut);
    if (axes != left) std::erase(axes, route.real_axis);
    return axes;
  }

  bool real_is_due() const { return route.real_axis >= 0 && !is_complex(type_); }

  Route route;
  std::vector<int> left;

 private:
  Indices shape_;
  Type type_;
};

std::vector<Share> shares_after(const Route& route, const Stage& stage) {
  std::vector<Share> shares = stage.shares;
  for (Share& share : shares) share.box = route.box(stage, share, stage.after);
  return shares;
}

bool same_shares(std::vector<Share> a, std::vector<Share> b) {
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  return a == b;
}

}  // namespace

bool is_whole(const std::vector<Share>& shares, const Indices& shape, int axis) {
  return std::all_of(shares.begin(), shares.end(), [&](const Share& s) { return s.box.extent(axis) == shape[axis]; });
}

Side Side::of(const Layout& layout, const std::vector<Layout::Part>& parts, Type type, Space space) {
  Side side{&layout, {computed_as(type), layout.shape, {}, {.planar = layout.planes(type) == 2}}};
  if (side.view.type != type) side.view.encoding.narrow = real_of(type);
  const Index bytes = side.view.element_bytes();
  for (const Layout::Part& part : parts) {
    const Brick& brick = layout.brick_of(part);
    Piece piece{Box{brick.lower, brick.upper}.relative_to(layout.origin),
                {space, part.rank, part.brick},
                brick.offset.value_or(0) * bytes,
                brick.strides};
    for (Index& stride : piece.strides) stride *= bytes;
    side.view.pieces.push_back(piece.within(part.box));
  }
  return side;
}

Worker Side::worker(const Piece& piece) const {
  return Worker::of(piece.buffer.rank, layout->bricks[piece.buffer.rank][piece.buffer.index].device);
}

std::vector<Share> Side::shares() const {
  std::map<Worker, std::vector<Box>> held;
  for (const Piece& piece : view.pieces) held[worker(piece)].push_back(piece.box);
  std::vector<Share> shares;
  for (auto& [holder, boxes] : held) {
    Box bounds = boxes.front();
    Index volume = 0;
    for (const Box& box : boxes) {
      bounds = enclose(bounds, box);
      volume += box.volume();
    }
    if (volume == bounds.volume()) boxes = {bounds};
    for (Box& box : boxes) shares.push_back({std::move(box), holder});
  }
  return shares;
}

Box Route::box(const Stage& stage, const Share& share, Type type) const {
  Box result = share.box;
  if (stage.before != stage.after) result.upper[real_axis] = is_complex(type) ? real_length / 2 + 1 : real_length;
  return result;
}

Route Route::reversed() const {
  Route result = *this;
  for (Stage& stage : result.stages) {
    stage.shares = shares_after(*this, stage);
    std::swap(stage.before, stage.after);
    std::ranges::reverse(stage.axes);
  }
  std::reverse(result.stages.begin(), result.stages.end());
  // A first stage that would only copy takes over what it can from the last, which then needs no workspace of its own.
  Stage& first = result.stages.front();
  if (!first.is_copy() || stages.size() < 3 || in_order) return result;
  Box all = first.shares.front().box;
  for (const Share& share : first.shares) all = enclose(all, share.box);
  std::vector<int>& late = result.stages.back().axes;
  std::copy_if(late.begin(), late.end(), std::back_inserter(first.axes),
               [&](int axis) { return is_whole(first.shares, all.upper, axis); });
  late = all_but(late, first.axes);
  return result;
}

int Route::exchanges() const {
  int count = 0;
  for (std::size_t i = 1; i < stages.size(); ++i) {
    count += same_shares(shares_after(*this, stages[i - 1]), stages[i].shares) ? 0 : 1;
  }
  return count;
}

std::vector<Worker> workers_of(const Layout& input, const Layout* output) {
  std::set<Worker> workers;
  for (const Layout* layout : {&input, output}) {
    for (int rank = 0; layout != nullptr && rank < std::ssize(layout->bricks); ++rank) {
      for (const Brick& brick : layout->bricks[rank]) workers.insert(Worker::of(rank, brick.device));
    }
  }
  if (std::none_of(workers.begin(), workers.end(), [](const Worker& w) { return w.device.is_gpu(); })) {
    for (int rank = 0; rank < std::ssize(input.bricks); ++rank) workers.insert({rank, host});
  }
  return {workers.begin(), workers.end()};
}

Route find_route(const Side& input, const Side* output, const Axes& axes) {
  RouteBuilder builder(input, axes);
  builder.add(input.shares());
  const std::vector<Worker> workers = workers_of(*input.layout, output != nullptr ? output->layout : nullptr);
  std::vector<Share> last = output != nullptr ? output->shares() : std::vector<Share>{};
  const std::vector<int> reserved =
      output != nullptr ? builder.reserve(last, output->view.extents) : std::vector<int>{};
  const std::vector<int> whole = output != nullptr ? std::vector<int>{} : axes.whole;
  while (builder.left.size() > reserved.size()) builder.add_spread(reserved, workers, whole);
  builder.make_whole(whole, workers);

  Route& route = builder.route;
  if (output != nullptr &&
      !(builder.left.empty() && same_shares(shares_after(route, route.stages[0]), last) && route.stages.size() == 1)) {
    if (builder.real_is_due()) {
      for (Share& share : last) share.box.upper[route.real_axis] = route.real_length;
    }
    builder.add(std::move(last));
  }
  return route;
}

std::optional<Route> find_split_route(Side& source, Side& target, const Axes& axes) {
  const Indices shape = source.view.extents;
  std::vector<int> long_axes = axes.transformed;
  std::erase_if(long_axes, [&](int axis) { return shape[axis] == 1; });
  if (long_axes.size() != 1 || axes.real >= 0 || axes.kinds[long_axes[0]] != Kind::dft || axes.in_order)
    return std::nullopt;
  const int axis = long_axes[0];
  const std::vector<Worker> workers = workers_of(*source.layout, target.layout);
  const Index length = shape[axis];
  const bool has_batch = spread(shape, all_but(source.layout->order(), long_axes), workers).balance > least_balance;
  if (has_batch || is_whole(source.shares(), shape, axis) || is_whole(target.shares(), shape, axis))
    return std::nullopt;

  // The first half has to fit any engine's tile, since a twiddle follows it.
  Index high = 1;
  for (const Index factor : divisors(length)) {
    if (factor <= 512 && factor * factor <= length) high = factor;
  }
  if (high < 16) return std::nullopt;

  const int low_axis = source.view.axes();
  source.view.split(axis, high, true);
  target.view.split(axis, high, false);
  Route route{.stages = {}, .order = source.layout->order()};
  route.order.insert(std::find(route.order.begin(), route.order.end(), axis) + 1, low_axis);
  const Type type = source.view.type;
  Indices weights(low_axis + 1);
  weights.back() = 1;
  const auto whole_along = [&](int whole) {
    return spread(source.view.extents, all_but(route.order, {whole}), workers).shares;
  };
  route.stages = {{source.shares(), type, type},
                  {whole_along(axis), type, type, {axis}, Twiddle{axis, length, weights}},
                  {whole_along(low_axis), type, type, {low_axis}},
                  {target.shares(), type, type}};
  return route;
}

}  // namespace brickfield
