#include "support/trial.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/addressing.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

Index bytes_of(const Side& side, const Brick& brick) { return buffer_length(brick) * size_of(side.type); }

void copy_elements(const Side& side, const Brick& brick, const Buffer& from, Buffer& to) {
  const Index size = size_of(side.type);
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
  std::vector<std::pair<Device, Index>> needs;
  for (const Brick& brick : own(source_)) needs.emplace_back(brick.device, bytes_of(source_, brick));
  for (const Brick& brick : own(target_)) {
    const std::size_t k = target_buffers_.size();
    const bool shared = options_.in_place && k < own(source_).size() && needs[k].first == brick.device;
    target_buffers_.push_back(shared ? k : needs.size());
    if (!shared) needs.emplace_back(brick.device, 0);
    Index& bytes = needs[target_buffers_.back()].second;
    bytes = std::max(bytes, bytes_of(target_, brick));
  }

  Random random(options_.misalignment.value_or(0) + options_.rank);
  for (const auto& [device, bytes] : needs) {
    const Index misalignment = options_.misalignment ? draw_misalignment(random, source_.type) : 0;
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
      if (!held[flat]) store(buffers_[k].contents(), source_.type, position, values[flat]);
      held[flat] = true;
    });
  }
}

std::vector<void*> Trial::sources() {
  std::vector<void*> pointers(own(source_).size());
  for (std::size_t k = 0; k < pointers.size(); ++k) pointers[k] = buffers_[k].pointer();
  return pointers;
}

std::vector<void*> Trial::targets() {
  std::vector<void*> pointers(own(target_).size());
  for (std::size_t k = 0; k < pointers.size(); ++k) pointers[k] = buffers_[target_buffers_[k]].pointer();
  return pointers;
}

Discrepancy Trial::compare(const Values& expected, long double scale) const {
  Discrepancy discrepancy;
  for (std::size_t k = 0; k < own(target_).size(); ++k) {
    const std::byte* contents = buffers_[target_buffers_[k]].contents();
    for_each_element(own(target_)[k], target_.tiling.shape, target_.tiling.origin, [&](Index position, Index flat) {
      discrepancy.add(load(contents, target_.type, position), scale * expected[flat]);
    });
  }
  return discrepancy;
}

std::string Trial::damage() const {
  std::vector<Buffer> allowed = before_;
  for (std::size_t k = 0; k < own(target_).size(); ++k) {
    copy_elements(target_, own(target_)[k], buffers_[target_buffers_[k]], allowed[target_buffers_[k]]);
  }
  for (std::size_t k = 0; options_.in_place && k < own(source_).size(); ++k) {
    copy_elements(source_, own(source_)[k], buffers_[k], allowed[k]);
  }

  for (std::size_t k = 0; k < buffers_.size(); ++k) {
    const std::optional<Index> byte = buffers_[k].first_difference(allowed[k]);
    if (!byte) continue;
    const bool is_source = k < own(source_).size();
    const std::size_t brick = is_source ? k : std::ranges::find(target_buffers_, k) - target_buffers_.begin();
    return "byte " + std::to_string(*byte) + " of the buffer of " + (is_source ? "source" : "target") + " brick " +
           std::to_string(brick) + " on rank " + std::to_string(options_.rank) + " was overwritten";
  }
  return "";
}

bool Trial::same_result(const Trial& other) const {
  return std::ranges::none_of(
      target_buffers_, [&](std::size_t k) { return buffers_[k].first_difference(other.buffers_[k]).has_value(); });
}

}  // namespace brickfield::test
