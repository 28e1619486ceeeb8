#include "plan/harness/verdict.hpp"

#include <sstream>

#include "plan/harness/audit.hpp"
#include "plan/harness/fault.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

void judge(const Call& call, const Values& expected, double bound) {
  Discrepancy total;
  std::string damage;
  for (const Trial& trial : call.trials) {
    total += trial.compare(expected, call.leg->scale);
    if (damage.empty()) damage = trial.damage();
  }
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
    Sample sample = draw_sample(random, shape, fft.axes, description.type, leg.direction);
    TrialOptions options{.in_place = description.in_place};
    if (random.one_in(3)) options.misalignment = random.bits();
    calls.push_back({&leg, {}});
    for (; options.rank < std::ssize(fft.nodes); ++options.rank) {
      calls.back().trials.emplace_back(leg.source, leg.target, sample.source, options);
    }
    expected.push_back(std::move(sample.expected));
  }

  try {
    audit(fft);
    simulate(calls, fft.nodes, run_pass, random);
    const double bound = error_bound(description.type, transform_size(shape, fft.axes));
    for (std::size_t i = 0; i < calls.size(); ++i) judge(calls[i], expected[i], bound);
  } catch (const Fault& fault) {
    return fault.what();
  }
  return "";
}

}  // namespace brickfield::test
