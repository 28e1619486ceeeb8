#include "cpu/links.hpp"

#include "cpu/woven_lines.hpp"
#include "cpu/woven_row.hpp"

namespace brickfield::cpu {
namespace {

/// The most that the block of one strip should take of the second-level cache.
constexpr Index strip_block_bytes = Index{256} << 10;

/// Takes one row after the other.
template <class Row>
class RowByRow : public Link {
 public:
  RowByRow(const Transform& transform, const Pass& pass, const Kernels& kernels)
      : row_(transform, pass.tile_type(), pass.inverse, kernels) {
    memory_bytes = row_.memory_bytes();
    table_bytes = row_.table_bytes();
    work = row_.work();
  }

  void run(const Call& call) const override {
    for (Index i = 0; i < call.rows; ++i) {
      row_.run(call.from.base + call.from.offsets[i], call.to.base + call.to.offsets[i], call.memory, call.scale,
               call.streams, call.ahead);
    }
  }

 private:
  Row row_;
};

/// A real kind with a row in each lane. Complex rows fill two blocks, one for each part.
class WovenInLanes : public Link {
 public:
  WovenInLanes(const Transform& transform, const Pass& pass, const Kernels& kernels)
      : kernels_(kernels),
        lines_(transform, pass, kernels, 1, 1),
        parts_(is_complex(pass.tile_type()) ? 2 : 1),
        spare_at_(parts_ * lines_.block_bytes() + kernels.split.slot_bytes),
        points_{lines_.places_of_points(true), lines_.places_of_points(false)},
        places_{turn_places(points_[0]), turn_places(points_[1])} {
    rows_at_once = kernels.split.lanes;
    least_width = rows_at_once / parts_;
    memory_bytes = spare_at_ + lines_.spare_bytes();
    table_bytes = lines_.table_bytes() + 2 * (bytes_in(points_[0]) + bytes_in(places_[0]));
    work = ceil_div(parts_ * lines_.work(), rows_at_once);
  }

  void run(const Call& call) const override {
    const Index lanes = rows_at_once;
    for (Index first = 0; first < call.rows; first += lanes) {
      std::array<char*, 16> from;
      std::array<char*, 16> to;
      for (Index lane = 0; lane < lanes; ++lane) {
        const Index row = std::min(first + lane, call.rows - 1);  // Spare lanes repeat the last row.
        from[lane] = call.from.base + call.from.offsets[row];
        to[lane] = call.to.base + call.to.offsets[row];
      }
      const Index count = std::ssize(places_[0]);
      kernels_.turn_in({from.data(), count, call.memory, places_[0].data(), 1, false, call.ahead});
      for (Index part = 0; part < parts_; ++part) {
        char* const block = call.memory + part * lines_.block_bytes();
        lines_.run_in_block({.block = block,
                             .width = lanes,
                             .source = {block, points_[0].data()},
                             .target = {block, points_[1].data()},
                             .ahead = call.ahead,
                             .spare = call.memory + spare_at_});
      }
      kernels_.turn_out({to.data(), count, call.memory, places_[1].data(), call.scale, call.streams, call.ahead});
    }
  }

 private:
  std::vector<Offset> turn_places(const std::vector<Index>& points) const {
    std::vector<Offset> places;
    for (const Index place : points) {
      for (Index part = 0; part < parts_; ++part)
        places.push_back(static_cast<Offset>(place + part * lines_.block_bytes()));
    }
    const auto waste = static_cast<Offset>(parts_ * lines_.block_bytes());
    if (std::ssize(places) < kernels_.split.lanes) places.resize(kernels_.split.lanes, waste);
    return places;
  }

  const Kernels& kernels_;
  WovenLines lines_;
  Index parts_;
  Index spare_at_;
  /// Before the transform and after it.
  std::array<std::vector<Index>, 2> points_;
  std::array<std::vector<Offset>, 2> places_;
};

/// Goes over the sets of rows that make up lines, and over their width in strips whose block stays in a cache.
class Across : public Link {
 public:
  void run(const Call& call) const final {
    const Index row_bytes = call.width * element_bytes_;
    for (Index high = 0; high < call.rows; high += length_ * row_step_) {
      for (Index first = high; first < high + row_step_; ++first) {
        const Rows from = listed(call.from.offsets + first, call.memory, true);
        const Rows to = listed(call.to.offsets + first, call.memory, false);
        for (Index start = 0; start < row_bytes; start += strip_bytes_) {
          run_strip({call.memory + block_at_,
                     std::min(strip_bytes_, row_bytes - start) / lane_bytes_,
                     {call.from.base + start, from.offsets},
                     {call.to.base + start, to.offsets},
                     nullptr,
                     call.scale,
                     call.streams,
                     call.ahead,
                     call.memory + spare_at_});
        }
      }
    }
  }

 protected:
  /// Each lane of the block takes `lane_bytes` of a row.
  Across(const Transform& transform, const Pass& pass, Index row_step, Index lane_bytes)
      : length_(transform.length),
        row_step_(row_step),
        element_bytes_(size_of(pass.tile_type())),
        lane_bytes_(lane_bytes) {
    const Index row_bytes = pass.tile.back() * element_bytes_;
    const Index growth = transform.recipe.length * size_of(complex_of(pass.tile_type())) / lane_bytes;
    // Narrower strips would wait for memory at each row.
    const Index strips = ceil_div(row_bytes, std::max<Index>(strip_block_bytes / growth, 256));
    strip_bytes_ = round_up(ceil_div(row_bytes, strips), 128);
  }

  void reserve(Index list_bytes, Index block_bytes, Index spare_bytes) {
    block_at_ = round_up(list_bytes, 128);
    spare_at_ = block_at_ + round_up(block_bytes, 128);
    memory_bytes = spare_at_ + spare_bytes;
  }

  /// The offsets of one set of rows as `run_strip` needs them.
  virtual Rows listed(const Index* offsets, char* /*memory*/, bool /*is_source*/) const { return {nullptr, offsets}; }
  virtual void run_strip(const Sweep& sweep) const = 0;

  Index length_;
  Index row_step_;
  Index element_bytes_;
  Index lane_bytes_;
  Index strip_bytes_;

 private:
  Index block_at_ = 0;
  Index spare_at_ = 0;
};

class WovenAcross : public Across {
 public:
  WovenAcross(const Transform& transform, const Pass& pass, const Kernels& kernels, Index row_step)
      : Across(transform, pass, row_step, size_of(real_of(pass.tile_type()))),
        lines_(transform, pass, kernels, row_step, strip_bytes_ / kernels.vector_bytes) {
    reserve(0, lines_.block_bytes(), lines_.spare_bytes());
    table_bytes = lines_.table_bytes();
    work = ceil_div(lines_.work() * ceil_div(pass.tile.back() * element_bytes_, kernels.vector_bytes), length_);
  }

 private:
  void run_strip(const Sweep& sweep) const override { lines_.run(sweep); }

  WovenLines lines_;
};

class DftAcross : public Across {
 public:
  DftAcross(const Transform& transform, const Pass& pass, const SlotKernels& slots, Index row_step, Index vector_bytes)
      : Across(transform, pass, row_step, size_of(pass.tile_type())),
        program_({transform.recipe}, {slots, pass.tile_type(), pass.inverse, true, true,
                                      (strip_bytes_ / slots.slot_bytes | 1) * slots.slot_bytes}) {
    reserve(2 * length_ * static_cast<Index>(sizeof(Index)), program_.block_bytes(), program_.spare_bytes());
    table_bytes = program_.table_bytes();
    work = program_.sweeps() * ceil_div(pass.tile.back() * element_bytes_, vector_bytes);
  }

 private:
  Rows listed(const Index* offsets, char* memory, bool is_source) const override {
    Index* const list = reinterpret_cast<Index*>(memory) + (is_source ? 0 : length_);
    const std::vector<std::int32_t>& order = is_source ? program_.load_order : program_.store_order;
    for (Index i = 0; i < length_; ++i) list[i] = offsets[order[i] * row_step_];
    return {nullptr, list};
  }

  void run_strip(const Sweep& sweep) const override { program_.run(sweep); }

  Program program_;
};

}  // namespace

std::unique_ptr<Link> link_along(const Transform& transform, const Pass& pass, const Kernels& kernels) {
  if (!transform.is_woven()) return std::make_unique<RowByRow<Along>>(transform, pass, kernels);
  if (pass.method.interleaves) return std::make_unique<RowByRow<WovenRow>>(transform, pass, kernels);
  return std::make_unique<WovenInLanes>(transform, pass, kernels);
}

std::unique_ptr<Link> link_across(const Transform& transform, const Pass& pass, const Kernels& kernels,
                                  Index row_step) {
  if (transform.is_woven()) return std::make_unique<WovenAcross>(transform, pass, kernels, row_step);
  const SlotKernels& slots = pass.method.interleaves ? kernels.interleaved : kernels.split;
  return std::make_unique<DftAcross>(transform, pass, slots, row_step, kernels.vector_bytes);
}

}  // namespace brickfield::cpu
