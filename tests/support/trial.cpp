#include "support/trial.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/addressing.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

/// What one buffer has to hold.
struct Need {
  Device device;
  Index bytes = 0;
  Type widest = f16;  // Of the real numbers in it.

  void include(const Side& side, const Brick& brick) {
    bytes = std::max(bytes, buffer_length(brick) * size_of(side.stored_type()));
    if (size_of(real_of(side.type)) > size_of(widest)) widest = real_of(side.type);
  }
};

void copy_elements(const Side& side, const Brick& brick, const Buffer& from, Buffer& to) {
  const Index size = size_of(side.stored_type());
  for_each_element(brick, side.tiling.shape, side.tiling.origin, [&](Index position, Index) {
    std::memcpy(to.contents() + position * size, from.contents() + position * size, size);
  });
}

}  // namespace

Trial::Trial(Side source, Side target, const Values& values, const TrialOptions& options)
    : source_(std::move(source)), target_(std::move(target)), options_(options) {
  allocate();
  fill(values);
  before_ = buffers_;
}

void Trial::allocate() {
  std::vector<Need> needs;
  for (std::size_t k = 0; k < pointer_count(source_); ++k) {
    needs.push_back({brick_at(source_, k).device});
    needs.back().include(source_, brick_at(source_, k));
  }
  for (std::size_t k = 0; k < pointer_count(target_); ++k) {
    const Brick& brick = brick_at(target_, k);
    const bool shared = options_.in_place && k < pointer_count(source_) && needs[k].device == brick.device;
    target_buffers_.push_back(shared ? k : needs.size());
    if (!shared) needs.push_back({brick.device});
    needs[target_buffers_.back()].include(target_, brick);
  }

  Random random(options_.misalignment.value_or(0) + options_.rank);
  for (const auto& [device, bytes, widest] : needs) {
    const Index misalignment = options_.misalignment ? draw_misalignment(random, widest) : 0;
    buffers_.emplace_back(device, bytes, misalignment, static_cast<std::uint32_t>(random.bits()));
  }
}

void Trial::fill(const Values& values) {
  const Tiling& tiling = source_.tiling;
  std::vector<bool> held(values.size());
  for (int rank = 0; tiling.replicas && rank < options_.rank; ++rank) {
    for (const Brick& brick : tiling.bricks[rank]) {
      for_each_element(brick, tiling.shape, tiling.origin, [&](Index, Index flat) { held[flat] = true; });
    }
  }
  for (std::size_t k = 0; k < own(source_).size(); ++k) {
    for_each_element(own(source_)[k], tiling.shape, tiling.origin, [&](Index position, Index flat) {
      if (held[flat]) return;
      held[flat] = true;
      store(buffers_[k * source_.planes()].contents(), source_.stored_type(), position, values[flat]);
      if (source_.planes() == 1) return;
      store(buffers_[2 * k + 1].contents(), source_.stored_type(), position, values[flat].imag());
    });
  }
}

std::vector<void*> Trial::sources() {
  std::vector<void*> pointers(pointer_count(source_));
  for (std::size_t k = 0; k < pointers.size(); ++k) pointers[k] = buffers_[k].pointer();
  return pointers;
}

std::vector<void*> Trial::targets() {
  std::vector<void*> pointers(pointer_count(target_));
  for (std::size_t k = 0; k < pointers.size(); ++k) pointers[k] = buffers_[target_buffers_[k]].pointer();
  return pointers;
}

void Trial::for_each_result(const std::function<void(Index, const Complex&)>& visit) const {
  const auto stored = [&](std::size_t pointer, Index position) {
    return load(buffers_[target_buffers_[pointer]].contents(), target_.stored_type(), position);
  };
  for (std::size_t k = 0; k < own(target_).size(); ++k) {
    for_each_element(own(target_)[k], target_.tiling.shape, target_.tiling.origin, [&](Index position, Index flat) {
      visit(flat, target_.planes() == 1 ? stored(k, position)
                                        : Complex{stored(2 * k, position).real(), stored(2 * k + 1, position).real()});
    });
  }
}

Discrepancy Trial::compare(const Values& expected, long double scale) const {
  Discrepancy discrepancy;
  for_each_result([&](Index flat, const Complex& value) { discrepancy.add(value, scale * expected[flat]); });
  return discrepancy;
}

std::string Trial::damage() const {
  std::vector<Buffer> allowed = before_;
  for (std::size_t k = 0; k < pointer_count(target_); ++k) {
    copy_elements(target_, brick_at(target_, k), buffers_[target_buffers_[k]], allowed[target_buffers_[k]]);
  }
  for (std::size_t k = 0; options_.in_place && k < pointer_count(source_); ++k) {
    copy_elements(source_, brick_at(source_, k), buffers_[k], allowed[k]);
  }

  for (std::size_t k = 0; k < buffers_.size(); ++k) {
    const std::optional<Index> byte = buffers_[k].first_difference(allowed[k]);
    if (!byte) continue;
    const bool is_source = k < pointer_count(source_);
    const std::size_t pointer = is_source ? k : std::ranges::find(target_buffers_, k) - target_buffers_.begin();
    return "byte " + std::to_string(*byte) + " of " + (is_source ? "source" : "target") + " buffer " +
           std::to_string(pointer) + " on rank " + std::to_string(options_.rank) + " was overwritten";
  }
  return "";
}

bool Trial::same_result(const Trial& other) const {
  return std::ranges::none_of(
      target_buffers_, [&](std::size_t k) { return buffers_[k].first_difference(other.buffers_[k]).has_value(); });
}

}  // namespace brickfield::test
