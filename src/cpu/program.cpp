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

Program::Program(const std::vector<Recipe>& recipes, const Setup& setup) : pitch_(setup.pitch) {
  const std::vector<Digit> digits = digits_of(recipes);
  const std::vector<std::int32_t> numbers = scrambled(recipes, setup.inverse);
  store_order.resize(numbers.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    after.push_back(before[numbers[row]]);
    store_order[numbers[row]] = static_cast<std::int32_t>(row);
  }

  // Only unrolled butterflies read and write rows of memory.
  const auto is_unrolled = [&](const Digit& d) {
    return d.is_transformed && d.chirp == nullptr && setup.kernels.has(d.radix);
  };
  const bool first_loads = setup.loads && !digits.empty() && is_unrolled(digits.front());
  const bool last_stores = setup.stores && !digits.empty() && is_unrolled(digits.back());
  if (setup.loads && !first_loads) add_step(nullptr, true, false, setup);
  for (const Digit& digit : digits) {
    if (!digit.is_transformed) continue;
    add_step(&digit, first_loads && &digit == &digits.front(), last_stores && &digit == &digits.back(), setup);
  }
  if (setup.stores && !last_stores) add_step(nullptr, false, true, setup);
  nest_steps();
}

/// Without a digit, a step that only loads or stores.
void Program::add_step(const Digit* digit, bool loads, bool stores, const Setup& setup) {
  const Digit d = digit != nullptr ? *digit : Digit{1, 1, nullptr, false, 1, 1};
  const int radix = static_cast<int>(d.radix);
  Step& step = steps_.emplace_back();
  for (Index high = 0; high < rows(); high += d.weight * radix) {
    for (Index low = 0; low < d.weight; ++low) {
      step.butterflies.push_back(
          {before[high + low], static_cast<std::int32_t>(low / (d.weight / d.rest) * (radix - 1))});
      for (Index j = 0; loads && j < radix; ++j)
        load_order.push_back(static_cast<std::int32_t>(high + low + j * d.weight));
    }
  }
  const std::size_t twiddled = d.rest > 1 ? 1 : 0;
  if (d.rest > 1) step.twiddles = Constants(stage_twiddles(radix, d.rest), setup.type);
  if (d.chirp != nullptr) {
    step.chirp = std::make_unique<Chirp>(*d.chirp, d.stride * pitch_, setup.kernels, setup.type);
    step.kernel = Chirp::run;
  } else if (!setup.kernels.has(radix)) {
    step.kernel = setup.kernels.looped;
    step.roots = looped_roots(radix, setup.type);
  } else {
    const SlotKernels::Radix& kernels = setup.kernels.radices[radix];
    step.kernel = stores ? kernels.store[loads ? 1 : 0] : loads ? kernels.load[twiddled] : kernels.inner[twiddled];
  }
  const void* const own = step.chirp ? static_cast<const void*>(step.chirp.get()) : step.roots.data();
  step.stage = {radix, d.stride * pitch_, step.butterflies.data(), step.twiddles.data(), own};
}

/// A stage leaves parts that are independent of each other, so each can go through the later stages while in cache.
void Program::nest_steps() {
  Index part = rows();
  for (Step& step : steps_) {
    step.count = part / step.stage.radix;
    if (step.stage.radix == 1 || &steps_.back() - &step < 2 || part * pitch_ <= resident_bytes) continue;
    step.parts = step.stage.radix;
    part /= step.parts;
    is_nested_ = true;
  }
}

void Program::run_part(const Sweep& sweep, std::size_t step, Index part) const {
  for (; step < steps_.size(); ++step) {
    const Step& now = steps_[step];
    now.kernel(now.stage, sweep, part * now.count, now.count);
    if (now.parts == 1) continue;
    for (Index i = 0; i < now.parts; ++i) run_part(sweep, step + 1, part * now.parts + i);
    return;
  }
}

Index Program::spare_bytes() const {
  Index bytes = 0;
  for (const Step& step : steps_) bytes = std::max(bytes, step.chirp ? step.chirp->spare_bytes() : 0);
  return bytes;
}

Index Program::table_bytes() const {
  Index bytes = bytes_in(before) + bytes_in(after) + bytes_in(load_order) + bytes_in(store_order);
  for (const Step& step : steps_) {
    bytes += bytes_in(step.butterflies) + step.twiddles.bytes() + step.roots.bytes();
    if (step.chirp) bytes += step.chirp->table_bytes();
  }
  return bytes;
}

}  // namespace brickfield::cpu
