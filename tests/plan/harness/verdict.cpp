#include "plan/harness/verdict.hpp"

#include <sstream>

#include "plan/harness/audit.hpp"
#include "plan/harness/fault.hpp"
#include "support/kinds.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

void judge(const Call& call, int array, const Values& expected, Index size) {
  Discrepancy total;
  std::string damage;
  for (const std::vector<Trial>& trials : call.trials) {
    const Trial& trial = trials[array];
    total += trial.compare(expected, call.leg->scale);
    if (damage.empty()) damage = trial.damage();
  }
  const double bound = error_bound(call.leg->target.type, size);
  if (total.relative() <= bound && damage.empty()) return;
  std::ostringstream message;
  message << "The relative error is " << total.relative() << " and its bound " << bound << ". " << damage << "\n"
          << text(*call.leg);
  throw Fault(message.str());
}

}  // namespace

std::string find_fault(const PlannedFft& fft, const FftCase& description, const PassRunner& run_pass, Seed seed) {
  Random random(seed);
  std::vector<int> order = random.permutation(fft.legs.size());
  if (random.one_in(4)) order.push_back(order.back());

  const Indices& shape = description.input.shape;
  std::vector<Call> calls;
  std::vector<Values> expected;
  for (const int which : order) {
    const Leg& leg = fft.legs[which];
    calls.push_back({&leg, std::vector<std::vector<Trial>>(fft.nodes.size())});
    for (int array = 0; array < leg.arrays; ++array) {
      Sample sample = draw_sample(random, shape, fft.axes, description.kinds, description.type, fft.legs[0].target.type,
                                  leg.direction);
      TrialOptions options{.in_place = description.in_place};
      if (random.one_in(3)) options.misalignment = random.bits();
      for (; options.rank < std::ssize(fft.nodes); ++options.rank) {
        calls.back().trials[options.rank].emplace_back(leg.source, leg.target, sample.source, options);
      }
      expected.push_back(std::move(sample.expected));
    }
  }

  try {
    audit(fft);
    simulate(calls, fft.nodes, run_pass, random);
    const Index size = transform_size(shape, fft.axes, description.kinds);
    auto next = expected.begin();
    for (const Call& call : calls) {
      for (int array = 0; array < description.arrays; ++array) judge(call, array, *next++, size);
    }
  } catch (const Fault& fault) {
    return fault.what();
  }
  return "";
}

Values result_of(const PlannedFft& fft, const FftCase& description, const Leg& leg, const Values& source,
                 const PassRunner& run_pass) {
  std::vector<Call> calls{{&leg, std::vector<std::vector<Trial>>(fft.nodes.size())}};
  for (int rank = 0; rank < std::ssize(fft.nodes); ++rank) {
    calls[0].trials[rank].assign(leg.arrays, Trial(leg.source, leg.target, source, {rank, description.in_place}));
  }
  Random random(1);
  simulate(calls, fft.nodes, run_pass, random);
  Values result(volume(leg.target.tiling.shape));
  for (const std::vector<Trial>& trials : calls[0].trials) {
    trials.back().for_each_result([&](Index flat, const Complex& value) { result[flat] = value; });
  }
  return result;
}

}  // namespace brickfield::test
