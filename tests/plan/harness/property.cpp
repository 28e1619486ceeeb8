#include "plan/harness/property.hpp"

#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "plan/harness/verdict.hpp"

namespace brickfield::test {

Features expect_right(const Scenario& scenario, const PassRunner& run_pass, Seed seed) {
  const Note note(text(scenario));
  const PlannedFft fft(scenario);
  const std::string fault = find_fault(fft, scenario.fft, run_pass, seed);
  EXPECT_TRUE(fault.empty()) << fault;

  Features features;
  for (const Leg& leg : fft.legs) {
    for (const auto& [rank, schedule] : leg.schedules) {
      for (const Pass* pass : schedule.passes()) features.merge(features_of(*pass, rank));
    }
  }
  return features;
}

void for_each_case(int cases, const Features& wanted, const std::function<Features(Random&)>& check) {
  constexpr int most_failures = 5;
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const std::vector<Seed> all = seeds(std::string(test.test_suite_name()) + "." + test.name(), cases);
  Features seen;
  for (const Seed seed : all) {
    const Note note(how_to_repeat(seed));
    Random random(seed);
    seen.merge(check(random));
    if (test.result()->total_part_count() >= most_failures) return;
  }
  if (std::ssize(all) < cases) return;
  for (const std::string& feature : wanted) EXPECT_TRUE(seen.contains(feature)) << "No case has: " << feature;
}

}  // namespace brickfield::test
