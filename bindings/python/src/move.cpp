#include "move.hpp"

#include <algorithm>

namespace brickfield::python {

Move::Move(const Indices& shape, Index itemsize, Index offset, const Indices& remote_strides, Address address,
           const Indices& local_strides)
    : offset_(offset), address_(address), runs_{.bytes = itemsize} {
  if (std::ranges::count(shape, 0) > 0) {
    offset_ = runs_.bytes = 0;
    return;
  }
  std::vector<Loop> axes;
  for (std::size_t a = 0; a < shape.size(); ++a) {
    Loop axis{shape[a], remote_strides.at(a), local_strides.at(a)};
    if (axis.remote_stride < 0) {
      offset_ += (axis.count - 1) * axis.remote_stride;
      address_ += static_cast<Address>((axis.count - 1) * axis.local_stride);
      axis = {axis.count, -axis.remote_stride, -axis.local_stride};
    }
    if (axis.count > 1) axes.push_back(axis);
  }
  std::ranges::sort(axes, {}, &Loop::remote_stride);
  for (const Loop& axis : axes) {
    const auto continues = [&](Index remote, Index local) {
      return axis.remote_stride == remote && axis.local_stride == local;
    };
    Loop* const last = loops_.empty() ? nullptr : &loops_.back();
    if (last == nullptr && continues(runs_.bytes, runs_.bytes)) {
      runs_.bytes *= axis.count;
    } else if (last != nullptr && continues(last->count * last->remote_stride, last->count * last->local_stride)) {
      last->count *= axis.count;
    } else {
      loops_.push_back(axis);
    }
  }

  // The library takes the longest loop whose runs follow each other on both sides.
  const auto merit = [&](const Loop& loop) {
    return std::min(loop.remote_stride, loop.local_stride) >= runs_.bytes ? loop.count : 0;
  };
  runs_.remote_stride = runs_.local_stride = runs_.bytes;
  if (const auto best = std::ranges::max_element(loops_, {}, merit); best != loops_.end() && merit(*best) > 0) {
    runs_ = {best->count, runs_.bytes, best->remote_stride, best->local_stride};
    loops_.erase(best);
  }
}

template <class Call>
void Move::walk(std::size_t level, Index offset, Address address, const Call& call) const {
  if (level == 0) return call(offset, pointer_at(address));
  const Loop& loop = loops_[level - 1];
  for (Index i = 0; i < loop.count; ++i) {
    walk(level - 1, offset + i * loop.remote_stride, address + static_cast<Address>(i * loop.local_stride), call);
  }
}

void Move::put(const Symmetric& to, int rank, When when) const {
  walk(loops_.size(), offset_, address_,
       [&](Index offset, const void* from) { brickfield::put(to.at(offset), from, runs_, rank, when); });
}

void Move::get(const Symmetric& from, int rank, When when) const {
  walk(loops_.size(), offset_, address_,
       [&](Index offset, void* to) { brickfield::get(to, from.at(offset), runs_, rank, when); });
}

void Move::put_signal(const Symmetric& to, Place signal, std::uint64_t value, SignalOp op, int rank, When when) const {
  const bool is_one_run = loops_.empty() && runs_.count == 1;
  if (!is_one_run) {
    put(to, rank, when);
    if (when.mode != When::Mode::on_stream) to.team().fence();
  }
  brickfield::put_signal(to.at(offset_), pointer_at(address_), is_one_run ? runs_.bytes : 0, signal, value, op, rank,
                         when);
}

}  // namespace brickfield::python
