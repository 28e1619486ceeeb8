// A plan allocates nothing while it runs, not even the first time.
#include <gtest/gtest.h>

#include "api/harness/allocations.hpp"
#include "api/harness/lent_workspace.hpp"
#include "api/harness/note.hpp"
#include "api/harness/residence.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

void expect_no_allocation(const Fft& fft) {
  const Note note(std::string(name_of(fft.type)) + " " + text(fft.input.shape()));
  const std::int64_t before_commit = allocations();
  const Plan plan = fft.commit({.threads = 2});
  EXPECT_GT(allocations(), before_commit) << "The count misses the library's allocations.";

  std::vector<Array> signals;
  std::vector<Array> spectra;
  std::vector<void*> signal_buffers;
  for (int array = 0; array < fft.arrays; ++array) {
    const Array& signal = signals.emplace_back(plan.input(), fft.type);
    spectra.emplace_back(plan.output(), plan.describe().output_type);
    signal_buffers.insert(signal_buffers.end(), signal.buffers().begin(), signal.buffers().end());
  }
  LentWorkspace workspace(plan.describe(), 1);
  Residence residence;
  residence.move_in(workspace.buffers());
  const std::vector<WorkArea> areas = workspace.areas();

  const std::int64_t before_runs = allocations();
  plan.forward(signals, spectra);
  plan.backward(spectra, signal_buffers);
  plan.forward(signal_buffers, spectra, nullptr, areas);
  plan.backward(spectra, signals, nullptr, areas);
  EXPECT_EQ(allocations() - before_runs, 0);
  residence.move_out();
}

void expect_no_allocation_on(Device device) {
  const Storage storage{.device = device};
  const Field slabs = Field::slabs({48, 40, 36}, world(), 0, storage);
  expect_no_allocation({.input = slabs, .output = slabs, .type = c128});
  expect_no_allocation({.input = slabs, .type = c64, .in_place = true});
  expect_no_allocation({.input = Field::pencils({37, 20, 101}, world(), {0, 2}, {0, 0}, storage), .type = f64});
  expect_no_allocation({.input = Field::slabs({1 << 17}, world(), 0, storage), .type = f32});
  expect_no_allocation({.input = Field::whole({65537}, world(), storage), .type = c128});
  expect_no_allocation({.input = slabs, .type = f16, .kinds = {Kind::dct2, Kind::dft, Kind::dst1}, .arrays = 3});
  expect_no_allocation({.input = Field::slabs({48, 40}, world(), 0, {.device = device, .planar = true}), .arrays = 2});
}

TEST(Allocation, NoneWhileAPlanRuns) { expect_no_allocation_on(host); }

TEST(Allocation, NoneWhileAPlanRunsOnGpu) {
  SKIP_WITHOUT_GPU();
  expect_no_allocation_on(gpu());
}

}  // namespace
}  // namespace brickfield::test
