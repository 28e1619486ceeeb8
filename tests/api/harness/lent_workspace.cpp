#include "api/harness/lent_workspace.hpp"

#include <cstring>

namespace brickfield::test {

LentWorkspace::LentWorkspace(const Description& description, Seed seed) {
  Random random(seed);
  for (const Workspace& workspace : description.external_workspace) {
    const Index misalignment = random.between(0, 63);
    bytes_.push_back(workspace.bytes);
    buffers_.emplace_back(workspace.device, bytes_.back(), misalignment, static_cast<std::uint32_t>(random.bits()));
  }
  before_ = buffers_;
}

std::vector<WorkArea> LentWorkspace::areas() {
  std::vector<WorkArea> areas(buffers_.size());
  for (std::size_t k = 0; k < areas.size(); ++k) areas[k] = {buffers_[k].device(), buffers_[k].pointer(), bytes_[k]};
  return areas;
}

bool LentWorkspace::was_written() const {
  for (std::size_t k = 0; k < buffers_.size(); ++k) {
    if (buffers_[k].first_difference(before_[k])) return true;
  }
  return false;
}

bool LentWorkspace::overflowed() const {
  for (std::size_t k = 0; k < buffers_.size(); ++k) {
    Buffer allowed = before_[k];
    std::memcpy(allowed.contents(), buffers_[k].contents(), bytes_[k]);
    if (buffers_[k].first_difference(allowed)) return true;
  }
  return false;
}

}  // namespace brickfield::test
