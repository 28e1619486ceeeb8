#include "cpu/program.hpp"

#include <algorithm>

#include "cpu/chirp.hpp"

namespace brickfield::cpu {

/// One digit of a row's number. The digits of all axes are listed from the highest.
struct Program::Digit {
  Index radix;
  /// The product of the lower digits of its axis.
  Index rest;
  /// Set if it goes by Bluestein's method.
  const Recipe* chirp;
  bool is_transformed;
  /// In rows of the block.
  Index stride = 0;
  /// The product of all lower digits.
  Index weight = 0;
};

namespace {

/// Parts of a block up to this size stay in the first-level cache from one stage to the next.
constexpr Index resident_bytes = Index{24} << 10;

Constants looped_roots(int radix, Type type) {
  const Roots roots(radix);
  std::vector<Exact> table;
  for (Index j = 1; j <= radix / 2; ++j) {
    for (Index k = 1; k <= radix / 2; ++k) table.push_back(roots(j * k % radix));
  }
  return {table, type};
}

/// For each row's number, the number of the row whose place its result takes.
std::vector<std::int32_t> scrambled(const std::vector<Recipe>& recipes, bool inverse) {
  std::vector<std::int32_t> numbers{0};
  for (const Recipe& recipe : recipes) {
    const bool is_idle = recipe.radices.empty() && recipe.chirp == 1;
    std::vector<std::int32_t> longer(numbers.size() * recipe.length);
    for (Index k = 0; k < recipe.length; ++k) {
      const Index position = is_idle ? k : recipe.position(inverse ? (recipe.length - k) % recipe.length : k);
      for (Index i = 0; i < std::ssize(numbers); ++i) {
        longer[i * recipe.length + k] = static_cast<std::int32_t>(numbers[i] * recipe.length + position);
      }
    }
    numbers = std::move(longer);
  }
  return numbers;
}

}  // namespace

Program::Program(Program&&) noexcept = default;
Program::~Program() = default;

std::vector<Program::Digit> Program::digits_of(const std::vector<Recipe>& recipes) {
  std::vector<Digit> digits;
  for (const Recipe& recipe : recipes) {
    Index rest = recipe.length;
    for (const int radix : recipe.radices) digits.push_back({radix, rest /= radix, nullptr, true});
    if (rest > 1) digits.push_back({rest, 1, recipe.chirp > 1 ? &recipe : nullptr, recipe.chirp > 1});
  }
  Index weight = 1;
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    digit->stride = height_ % 8 == 0 ? height_ + 1 : height_;
    digit->weight = weight;
    height_ = digit->stride * digit->radix;
    weight *= digit->radix;
  }
  before.assign(1, 0);
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    for (Index i = digit->weight; i < digit->weight * digit->radix; ++i) {
      before.push_back(static_cast<Offset>(before[i - digit->weight] + digit->stride * pitch_));
    }
  }
  return digits;
}

Program::Program(const std::vector<Recipe>& recipes, const Setup& setup) : pitch_(setup.pitch), factor_bytes_(size_of(complex_of(setup.type))), loads_(setup.loads) {
  const std::vector<Digit> digits = digits_of(recipes);
  const std::vector<std::int32_t> numbers = scrambled(recipes, setup.inverse);
  store_order.resize(numbers.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    after.push_back(before[numbers[row]]);
    store_order[numbers[row]] = static_cast<std::int32_t>(row);
  }

  // Only unrolled butterflies read and write interleaved rows, and each does one or the other.
  const auto is_unrolled = [](const Digit& d) { return d.is_transformed && d.radix <= cpu_unrolled_radix; };
  const bool first_loads = setup.loads && !digits.empty() && is_unrolled(digits.front());
  const bool last_stores = setup.stores && digits.size() > (first_loads ? 1U : 0U) && is_unrolled(digits.back());
  if (setup.loads && !first_loads) add_stage(nullptr, true, false, setup);
  for (const Digit& digit : digits) {
    if (!digit.is_transformed) continue;
    add_stage(&digit, first_loads && &digit == &digits.front(), last_stores && &digit == &digits.back(), setup);
  }
  if (setup.stores && !last_stores) add_stage(nullptr, false, true, setup);
}

/// Without a digit, a stage that only loads or stores.
void Program::add_stage(const Digit* digit, bool loads, bool stores,
                        const Setup& setup) {
  const Digit d = digit != nullptr ? *digit : Digit{1, 1, nullptr, false, 1, 1};
  Stage& stage = stages_.emplace_back(Stage{.radix = static_cast<int>(d.radix), .stride = d.stride * pitch_});
  for (Index high = 0; high < rows(); high += d.weight * d.radix) {
    for (Index low = 0; low < d.weight; ++low) {
      stage.butterflies.push_back({static_cast<std::int32_t>(before[high + low] / pitch_),
                                   static_cast<std::int32_t>(low / (d.weight / d.rest) * (d.radix - 1))});
      for (Index j = 0; loads && j < d.radix; ++j) load_order.push_back(static_cast<std::int32_t>(high + low + j * d.weight));
    }
  }
  const std::size_t twiddled = d.rest > 1 ? 1 : 0;
  if (d.rest > 1) stage.twiddles = Constants(stage_twiddles(stage.radix, d.rest), setup.type);
  if (d.chirp != nullptr) {
    stage.chirp = std::make_unique<Chirp>(*d.chirp, stage.stride, setup.kernels, setup.type);
  } else if (d.radix > cpu_unrolled_radix) {
    stage.kernel = setup.kernels.looped;
    stage.roots = looped_roots(stage.radix, setup.type);
  } else {
    const Kernels::Radix& kernels = setup.kernels.radices[d.radix];
    stage.kernel = stores ? kernels.store : loads ? kernels.load[twiddled] : kernels.inner[twiddled];
  }
}

void Program::run(Call& call, std::size_t stage, Index first_row, Index rows) const {
  for (; stage < stages_.size(); ++stage) {
    const Stage& now = stages_[stage];
    Sweep sweep = call.sweep;
    sweep.first = now.butterflies.data() + static_cast<std::uint32_t>(first_row) / now.radix;
    sweep.last = sweep.first + static_cast<std::uint32_t>(rows) / now.radix;
    sweep.radix = now.radix;
    sweep.twiddles = now.twiddles.data();
    sweep.roots = now.roots.data();
    sweep.pitch = pitch_;
    sweep.stride = now.stride;
    sweep.rows = stage == 0 && loads_ ? call.source : call.target;
    if (sweep.rows.offsets != nullptr) sweep.rows.offsets += first_row;
    if (sweep.factors != nullptr) sweep.factors = static_cast<const char*>(sweep.factors) + first_row * factor_bytes_;
    if (now.chirp) {
      now.chirp->run(sweep, call.spare);
    } else {
      now.kernel(sweep);
    }
    // A stage leaves parts that are independent of each other.
    if (now.radix > 1 && stage + 2 < stages_.size() && rows * pitch_ > resident_bytes) {
      const Index part = rows / now.radix;
      for (Index row = first_row; row < first_row + rows; row += part) run(call, stage + 1, row, part);
      return;
    }
  }
}

Index Program::spare_bytes() const {
  Index bytes = 0;
  for (const Stage& stage : stages_) bytes = std::max(bytes, stage.chirp ? stage.chirp->spare_bytes() : 0);
  return bytes;
}

Index Program::table_bytes() const {
  Index bytes = bytes_in(before) + bytes_in(after) + bytes_in(load_order) + bytes_in(store_order);
  for (const Stage& stage : stages_) {
    bytes += bytes_in(stage.butterflies) + stage.twiddles.bytes() + stage.roots.bytes();
    if (stage.chirp) bytes += stage.chirp->table_bytes();
  }
  return bytes;
}

}  // namespace brickfield::cpu
