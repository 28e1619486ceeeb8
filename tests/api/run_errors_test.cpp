// A plan checks its buffers on each rank alone, so here every rank makes the same mistake.
#include <gtest/gtest.h>

#include "api/harness/checked_plan.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

/// A real transform out of place, with one brick that is not empty on each rank and side.
class RunErrors : public testing::Test {
 protected:
  /// A refused call leaves the plan as it was.
  void TearDown() override { checked.check(); }

  static Index rows() { return Index{2} * world().size(); }

  CheckedPlan checked{
      {.input = Field::slabs({rows(), 6}, world()), .output = Field::slabs({rows(), 4}, world()), .type = f64}};
  const Plan& plan = checked.plan();
  Array signal{plan.input(), f64};
  Array spectrum{plan.output(), c128};
};

TEST_F(RunErrors, TheWrongNumberOfBuffers) {
  const std::vector<void*> none;
  const std::vector<void*> three(3, spectrum.data());
  expect_local_refusal("forward", {"0", "1"}, [&] { plan.forward(none, spectrum); });
  expect_local_refusal("forward", {"3", "1"}, [&] { plan.forward(signal, three); });
  expect_local_refusal("backward", {"3", "1"}, [&] { plan.backward(three, signal); });
  expect_local_refusal("backward", {"0", "1"}, [&] { plan.backward(spectrum, none); });
}

TEST_F(RunErrors, TheWrongNumberOfBuffersForPlanes) {
  const Field planes = Field::slabs({rows(), 4}, world(), 0, {.planar = true});
  const Plan planar = Fft{.input = plan.input(), .output = planes, .type = f64}.commit();
  const Array planar_spectrum(planes, c128);
  void* const null = nullptr;
  expect_local_refusal("forward", {"1", "planar", "two"}, [&] { planar.forward(signal, spectrum.data()); });
  expect_local_refusal("forward", {"null"}, [&] { planar.forward(signal, {spectrum.data(), null}); });
  expect_local_refusal("forward", {}, [&] { planar.forward(signal, {spectrum.data(), spectrum.data()}); });
  expect_local_refusal("backward", {}, [&] { planar.backward(spectrum, signal); });
  expect_local_refusal("forward", {}, [&] { plan.forward(signal, planar_spectrum); });
}

TEST_F(RunErrors, TheWrongNumberOfArraysOrOfBuffersInOne) {
  const Plan two = Fft{.input = plan.input(), .output = plan.output(), .type = f64, .arrays = 2}.commit();
  const Array second(plan.output(), c128);
  const Array single(plan.output(), c64);
  const Array signal_2(plan.input(), f64);
  const std::vector<std::vector<void*>> lopsided{{spectrum.data(), second.data()}, {}};
  expect_local_refusal("forward", {"1", "2"}, [&] { two.forward(signal, {spectrum, second}); });
  expect_local_refusal("forward", {"3", "2"}, [&] { two.forward({signal, signal_2, signal}, {spectrum, second}); });
  expect_local_refusal("backward", {"1", "2"}, [&] { two.backward({spectrum, second}, signal.data()); });
  expect_local_refusal("forward", {"2", "1"}, [&] { two.forward({signal, signal_2}, lopsided); });
  expect_local_refusal("forward", {"2", "1"}, [&] { plan.forward({signal, signal_2}, spectrum); });
  expect_local_refusal("forward", {"c64", "c128"}, [&] { two.forward({signal, signal_2}, {spectrum, single}); });
  expect_local_refusal("forward", {"overlap"}, [&] { two.forward({signal, signal_2}, {spectrum, spectrum}); });
}

TEST_F(RunErrors, ANullBuffer) {
  void* const null = nullptr;
  expect_local_refusal("forward", {"null", "0"}, [&] { plan.forward(null, spectrum); });
  expect_local_refusal("forward", {"null", "0"}, [&] { plan.forward(signal, null); });
  expect_local_refusal("backward", {"null", "0"}, [&] { plan.backward(null, signal); });
  expect_local_refusal("backward", {"null", "0"}, [&] { plan.backward(spectrum, null); });
}

TEST_F(RunErrors, OneBufferForBothSidesOutOfPlace) {
  expect_local_refusal("forward", {"in_place"}, [&] { plan.forward(spectrum.data(), spectrum.data()); });
  expect_local_refusal("backward", {"in_place"}, [&] { plan.backward(spectrum.data(), spectrum.data()); });
}

TEST_F(RunErrors, AnArrayOfTheWrongType) {
  const Array single_signal(plan.input(), f32);
  const Array single_spectrum(plan.output(), c64);
  expect_local_refusal("forward", {"f32", "f64"}, [&] { plan.forward(single_signal, spectrum); });
  expect_local_refusal("forward", {"c64", "c128"}, [&] { plan.forward(signal, single_spectrum); });
  expect_local_refusal("backward", {}, [&] { plan.backward(signal, spectrum); });
}

TEST_F(RunErrors, AnArrayThatIsTooSmall) {
  const Array narrow(Field::slabs({rows(), 3}, world()), c128);
  expect_local_refusal("forward", {}, [&] { plan.forward(signal, narrow); });
}

TEST_F(RunErrors, BackwardIntoElementsThatShareAnAddress) {
  const Brick& slab = plan.input().bricks().front();
  const Field repeated({rows(), 6}, {{.lower = slab.lower, .upper = slab.upper, .strides = {0, 1}}}, world());
  const Plan one_way = Fft{.input = repeated, .output = plan.output(), .type = f64}.commit();
  expect_local_refusal("backward", {"brick 0"}, [&] { one_way.backward(spectrum, signal.data()); });
}

}  // namespace
}  // namespace brickfield::test
