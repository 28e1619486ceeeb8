#include "team/harness/on_arrays.hpp"

#include <algorithm>
#include <numeric>

#include "team/harness/memory.hpp"

namespace brickfield::test {
namespace {

struct Operand {
  const Field& field;
  Type type;

  Index planes() const { return field.is_planar() && is_complex(type) ? 2 : 1; }
  Index bytes(std::size_t brick) const { return field.bricks()[brick].buffer_size() * size_of(type); }
};

/// An array with a line of elements for each brick, long enough for either side.
Array array_for_both(const Operand& input, const Operand& output) {
  const Team& team = input.field.team();
  Indices lengths;
  for (std::size_t k = 0; k < input.field.bricks().size(); ++k) {
    lengths.push_back(std::max(input.bytes(k), output.bytes(k)) / size_of(input.type) + 1);
  }
  const Indices totals = team.all_gather(std::reduce(lengths.begin(), lengths.end()));
  Index start = std::reduce(totals.begin(), totals.begin() + team.rank());
  std::vector<Brick> bricks;
  for (std::size_t k = 0; k < lengths.size(); start += lengths[k++]) {
    bricks.push_back({.lower = {start}, .upper = {start + lengths[k]}, .device = input.field.bricks()[k].device});
  }
  return {Field({std::reduce(totals.begin(), totals.end())}, bricks, team, {.planar = input.planes() == 2}),
          input.type};
}

enum class Way { in, out };

void copy_images(Way way, const Operand& operand, const std::vector<void*>& images, const Array& array) {
  for (std::size_t k = 0; k < images.size(); ++k) {
    const std::size_t brick = k / operand.planes();
    void* const own = array.buffers()[k];
    copy_bytes(way == Way::in ? own : images[k], way == Way::in ? images[k] : own,
               operand.bytes(brick) / operand.planes(), operand.field.bricks()[brick].device);
  }
}

std::vector<void*> pointers_of(const std::vector<Array>& arrays) {
  std::vector<void*> pointers;
  for (const Array& array : arrays) pointers.insert(pointers.end(), array.buffers().begin(), array.buffers().end());
  return pointers;
}

}  // namespace

bool check_on_arrays(const Fft& fft, const Plan& plan, const CheckedPlan& judge, Direction direction, Passing passing) {
  const bool forward = direction == Direction::forward;
  const Operand input{plan.input(), fft.type};
  const Operand output{plan.output(), plan.describe().output_type};
  const Operand& source = forward ? input : output;
  const Operand& target = forward ? output : input;

  std::vector<Values> expected;
  std::vector<Trial> trials;
  std::vector<Array> sources;
  std::vector<Array> others;
  for (int array = 0; array < fft.arrays; ++array) {
    Sample sample = judge.sample(direction, array);
    trials.push_back(judge.prepare(direction, sample.source));
    expected.push_back(std::move(sample.expected));
    sources.push_back(fft.in_place ? array_for_both(input, output) : Array(source.field, source.type));
    if (!fft.in_place) others.emplace_back(target.field, target.type);
  }
  const std::vector<Array>& targets = fft.in_place ? sources : others;
  const auto copy_all = [&](Way way) {
    for (int array = 0; array < fft.arrays; ++array) {
      copy_images(way, source, trials[array].sources(), sources[array]);
      copy_images(way, target, trials[array].targets(), targets[array]);
    }
  };

  copy_all(Way::in);
  const std::vector<void*> source_pointers = pointers_of(sources);
  const std::vector<void*> target_pointers = pointers_of(targets);
  const Inputs from =
      passing == Passing::arrays || passing == Passing::source_array ? Inputs(sources) : Inputs(source_pointers);
  const Outputs to =
      passing == Passing::arrays || passing == Passing::target_array ? Outputs(targets) : Outputs(target_pointers);
  forward ? plan.forward(from, to) : plan.backward(from, to);
  copy_all(Way::out);

  for (int array = 0; array < fft.arrays; ++array) {
    if (!judge.judge(direction, trials[array], expected[array])) return false;
  }
  return true;
}

}  // namespace brickfield::test
