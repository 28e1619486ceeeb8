// The simulator notices schedules that have been broken on purpose.
#include <gtest/gtest.h>

#include "plan/harness/interpreter.hpp"
#include "plan/harness/verdict.hpp"

namespace brickfield::test {
namespace {

/// Four slabs on two nodes.
class Simulation : public testing::Test {
 protected:
  explicit Simulation(Device device = host)
      : scenario_{{.input = grid({8, 8, 4}, {4, 1, 1}, device)}, nodes_of(4, 2)}, fft_(scenario_) {}

  bool notices() const {
    for (Seed seed = 0; seed < 20; ++seed) {
      if (!find_fault(fft_, scenario_.fft, interpret, seed).empty()) return true;
    }
    return false;
  }

  Schedule& forward(int rank) { return fft_.legs[0].schedules.at(rank); }

  template <class Kind>
  void drop_each() {
    for (auto& [rank, schedule] : fft_.legs[0].schedules) {
      std::erase_if(schedule.nodes, [](const Node& node) { return std::holds_alternative<Kind>(node); });
    }
  }

  template <class Kind>
  Kind& first(int rank) {
    for (Node& node : forward(rank).nodes) {
      if (Kind* found = std::get_if<Kind>(&node)) return *found;
    }
    throw Error("The schedule has no such node.");
  }

 private:
  Scenario scenario_;
  PlannedFft fft_;
};

class SimulationOnGpus : public Simulation {
 protected:
  SimulationOnGpus() : Simulation(gpu()) {}
};

TEST_F(Simulation, AcceptsTheScheduleAsPlanned) { EXPECT_FALSE(notices()); }

TEST_F(Simulation, NoticesMissingWaits) {
  drop_each<Wait>();
  EXPECT_TRUE(notices());
}

TEST_F(Simulation, NoticesMissingTransfers) {
  drop_each<Transfer>();
  EXPECT_TRUE(notices());
}

TEST_F(Simulation, NoticesASendWithoutItsReceive) {
  first<Transfer>(1).receives.pop_back();
  EXPECT_TRUE(notices());
}

TEST_F(Simulation, NoticesTooLittleWorkspace) {
  forward(2).workspace.begin()->second /= 2;
  EXPECT_TRUE(notices());
}

TEST_F(Simulation, NoticesAPassInTheWrongDirection) {
  first<Pass>(3).inverse = true;
  EXPECT_TRUE(notices());
}

TEST_F(SimulationOnGpus, NoticesMissingDrains) {
  ASSERT_FALSE(notices());
  drop_each<Drain>();
  EXPECT_TRUE(notices());
}

}  // namespace
}  // namespace brickfield::test
