#include "grid.hpp"

#include <numeric>

namespace npb {
namespace {

bool holds(const bf::Brick& brick, const bf::Indices& index) {
  for (std::size_t axis = 0; axis < index.size(); ++axis) {
    if (index[axis] < brick.lower[axis] || index[axis] >= brick.upper[axis]) return false;
  }
  return true;
}

}  // namespace

Grid::Grid(const bf::Field& field) : array_(field, bf::c128) {
  for (const bf::Brick& brick : field.bricks()) copies_.emplace_back(brick.device.is_gpu() ? brick.buffer_size() : 0);
}

Complex* Grid::on_host(std::size_t brick) {
  return copies_[brick].empty() ? static_cast<Complex*>(array_.data(brick)) : copies_[brick].data();
}

void Grid::download() {
  for (std::size_t b = 0; b < copies_.size(); ++b) {
    if (!copies_[b].empty()) array_.read(b, copies_[b].data());
  }
}

void Grid::update(const std::function<void(const Row&)>& change) {
  for (std::size_t b = 0; b < copies_.size(); ++b) {
    const bf::Brick& brick = array_.field().bricks()[b];
    if (brick.size() == 0) continue;
    const bf::Index x = brick.lower[2];
    for (bf::Index z = brick.lower[0]; z < brick.upper[0]; ++z) {
      for (bf::Index y = brick.lower[1]; y < brick.upper[1]; ++y) {
        change({{x, y, z}, brick.upper[2] - x, on_host(b) + brick.position({z, y, x}), brick.strides[2]});
      }
    }
    if (!copies_[b].empty()) array_.write(b, copies_[b].data());
  }
}

Complex Grid::sum(const std::vector<Point>& points) {
  Complex own = 0;
  for (std::size_t b = 0; b < copies_.size(); ++b) {
    const bf::Brick& brick = array_.field().bricks()[b];
    for (const Point& point : points) {
      const bf::Indices index{point.z, point.y, point.x};
      if (holds(brick, index)) own += on_host(b)[brick.position(index)];
    }
  }
  const std::vector<Complex> parts = array_.field().team().all_gather(own);
  return std::accumulate(parts.begin(), parts.end(), Complex{});
}

}  // namespace npb
