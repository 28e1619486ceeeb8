#include "cpu/lines.hpp"

#include <cstring>

namespace brickfield::cpu {
namespace {

Recipe recipe_of(const Pass& pass) {
  const Transform* transform = pass.transform_along(pass.last());
  return transform != nullptr ? transform->recipe : Recipe{.length = pass.tile.back()};
}

}  // namespace

Lines::Lines(const Pass& pass, const Kernels& kernels, bool stores)
    : kernels_(kernels),
      inverse_(pass.inverse),
      is_idle_(pass.transform_along(pass.last()) == nullptr),
      program_({recipe_of(pass)},
               {kernels.split, pass.source.type, pass.inverse, false, stores, kernels.split.slot_bytes}),
      before_(program_.before),
      after_(program_.after),
      waste_(static_cast<Offset>(program_.block_bytes() + kernels.split.slot_bytes)) {
  const Index points = program_.rows();
  if (pass.source.type != pass.target.type) {
    kind_ = pass.transform_along(pass.last())->is_packed() ? Kind::packed_real : Kind::widened_real;
  }
  // Rows that share a transform share their rounding errors, which is harmless only if they are mixed anyway.
  if (kind_ == Kind::widened_real && points % 2 == 1 && pass.transforms.size() > 1 && !pass.reproducible)
    kind_ = Kind::paired_real;
  if (kind_ == Kind::packed_real || kind_ == Kind::paired_real) {
    (inverse_ ? before_ : after_).push_back(static_cast<Offset>(program_.block_bytes()));
  }
  if (kind_ == Kind::packed_real) {
    mirror_factors_ = Constants(mirror_factors(2 * points, points / 2 + 1, inverse_), pass.source.type);
  }
  const auto places = [&](const std::vector<Offset>& slots, Type type) {
    if (is_complex(type)) return row_places(slots, pass.tile.back(), true);
    return row_places(slots, points, kind_ == Kind::packed_real);
  };
  source_places_ = places(before_, pass.source.type);
  target_places_ = places(after_, pass.target.type);
}

std::vector<Offset> Lines::row_places(const std::vector<Offset>& slots, Index count, bool with_imaginary) const {
  std::vector<Offset> places;
  for (Index i = 0; i < count; ++i) {
    places.push_back(slots[i]);
    if (with_imaginary) places.push_back(static_cast<Offset>(slots[i] + kernels_.vector_bytes));
  }
  if (std::ssize(places) < kernels_.split.lanes) places.resize(kernels_.split.lanes, waste_);
  return places;
}

std::vector<Offset> Lines::second_places(bool transformed) const {
  const std::vector<Offset>& slots = transformed ? after_ : before_;
  // On the complex side its entries are at the mirror images of the first's.
  if (transformed != inverse_) return slot_places({slots.rbegin(), slots.rend()}, program_.rows() / 2 + 1);
  std::vector<Offset> places = transformed ? target_places_ : source_places_;
  for (Offset& place : places) place += static_cast<Offset>(kernels_.vector_bytes);
  return places;
}

std::vector<Offset> Lines::slot_places(const std::vector<Offset>& slots, Index width) const {
  std::vector<Offset> places;
  for (Index first = 0; first < width; first += kernels_.split.lanes) {
    for (const Index part : {Index{0}, kernels_.vector_bytes}) {
      for (Index lane = 0; lane < kernels_.split.lanes; ++lane) {
        const Index element = first + kernels_.element_in(lane);
        places.push_back(element < width ? static_cast<Offset>(slots[element] + part) : waste_);
      }
    }
  }
  return places;
}

void Lines::clear(char* block) const {
  if (kind_ == Kind::widened_real && !inverse_) std::memset(block, 0, program_.block_bytes());
}

void Lines::run(const Sweep& sweep, Index width) const {
  if (is_idle_) return program_.run_rows(sweep, width);
  if (kind_ == Kind::complex) return program_.run(sweep);
  char* const block = sweep.block;
  const Index points = program_.rows();
  if (kind_ == Kind::paired_real) {
    if (inverse_) kernels_.mix_pairs(block, before_.data(), points, true);
    program_.run(sweep);
    if (!inverse_) kernels_.mix_pairs(block, after_.data(), points, false);
    return;
  }
  const bool is_packed = kind_ == Kind::packed_real;
  if (inverse_) {
    const auto make_real = [&](Offset slot) {
      std::memset(block + slot + kernels_.vector_bytes, 0, kernels_.vector_bytes);
    };
    make_real(before_.front());
    if (is_packed || points == 2) make_real(before_.back());
    if (is_packed) {
      kernels_.mix_mirrored(block, before_.data(), points, mirror_factors_.data(), 1);
    } else {
      kernels_.reflect(block, before_.data(), points);
    }
  }
  program_.run(sweep);
  if (!inverse_ && is_packed) {
    std::memcpy(block + after_.back(), block + after_.front(), kernels_.split.slot_bytes);
    kernels_.mix_mirrored(block, after_.data(), points, mirror_factors_.data(), 0.5);
  }
}

Index Lines::table_bytes() const {
  return program_.table_bytes() + bytes_in(before_) + bytes_in(after_) + bytes_in(source_places_) +
         bytes_in(target_places_) + mirror_factors_.bytes();
}

}  // namespace brickfield::cpu
