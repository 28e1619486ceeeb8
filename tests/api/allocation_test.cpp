// A plan allocates nothing while it runs, not even the first time.
#include <gtest/gtest.h>

#include "api/harness/allocations.hpp"
#include "api/harness/note.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

void expect_no_allocation(const Fft& fft) {
  const Note note(std::string(name_of(fft.type)) + " " + text(fft.input.shape()));
  const std::int64_t before_commit = allocations();
  const Plan plan = fft.commit({.threads = 2});
  EXPECT_GT(allocations(), before_commit) << "The count misses the library's allocations.";

  const Array signal(plan.input(), fft.type);
  const Array spectrum(plan.output(), complex_of(fft.type));
  const std::vector<void*> signal_buffers(signal.buffers().begin(), signal.buffers().end());
  const std::int64_t before_runs = allocations();
  plan.forward(signal, spectrum);
  plan.backward(spectrum, signal_buffers);
  EXPECT_EQ(allocations() - before_runs, 0);
}

void expect_no_allocation_on(Device device) {
  const Storage storage{.device = device};
  const Field slabs = Field::slabs({48, 40, 36}, world(), 0, storage);
  expect_no_allocation({.input = slabs, .output = slabs, .type = c128});
  expect_no_allocation({.input = slabs, .type = c64, .in_place = true});
  expect_no_allocation({.input = Field::pencils({37, 20, 101}, world(), {0, 2}, {0, 0}, storage), .type = f64});
  expect_no_allocation({.input = Field::slabs({1 << 17}, world(), 0, storage), .type = f32});
  expect_no_allocation({.input = Field::whole({65537}, world(), storage), .type = c128});
}

TEST(Allocation, NoneWhileAPlanRuns) { expect_no_allocation_on(host); }

TEST(Allocation, NoneWhileAPlanRunsOnGpu) {
  SKIP_WITHOUT_GPU();
  expect_no_allocation_on(gpu());
}

}  // namespace
}  // namespace brickfield::test
