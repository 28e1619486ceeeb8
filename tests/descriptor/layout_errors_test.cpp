// Layouts that the specification forbids.
#include <gtest/gtest.h>

#include "api/harness/refusals.hpp"
#include "descriptor/case.hpp"

namespace brickfield::test {
namespace {

void expect_no_commit(const DescriptorCase& given, const std::vector<std::string>& facts) {
  SCOPED_TRACE(text(given));
  Descriptor descriptor = given.descriptor();
  expect_local_refusal("Descriptor::commit", facts, [&] { descriptor.commit(); });
  EXPECT_FALSE(descriptor.is_committed());
}

TEST(DescriptorLayouts, SeveralTransformsNeedDistances) {
  for (const bool in_place : {true, false}) {
    expect_no_commit({.lengths = {8}, .count = 3, .default_strides = true, .in_place = in_place},
                     {"distance is 0", "3 transforms overlap", "set_forward_distance", "set_backward_distance"});
  }
}

TEST(DescriptorLayouts, OverlapInPlaceIsRefusedAtCommit) {
  expect_no_commit({.lengths = {4, 6}, .forward = {{2, 5, 1}}, .backward = {{2, 5, 1}}},
                   {"strides (2, 5, 1)", "entry (0, 5)", "entry (1, 0)", "overlap at index 7"});
  // Rows of 6 real numbers have no room for 4 complex ones.
  expect_no_commit({.domain = Domain::real, .lengths = {4, 6}, .forward = {{0, 6, 1}}, .backward = {{0, 3, 1}}},
                   {"backward strides (0, 3, 1)", "extents (4, 4)", "overlap"});
}

TEST(DescriptorLayouts, OverlapOutOfPlaceIsRefusedInTheDirectionThatWritesIt) {
  DescriptorCase given{.lengths = {8}, .count = 2, .forward = {{0, 1}, 8}, .backward = {{0, 1}, 7}, .in_place = false};
  std::vector<std::complex<double>> x(16);
  std::vector<std::complex<double>> y(16);
  const auto facts = [](const std::string& domain) -> std::vector<std::string> {
    return {"output cannot be written", domain + " strides (0, 1) and distance 7", "entry (7) of transform 0",
            "entry (0) of transform 1", "overlap at index 7"};
  };
  Descriptor descriptor = given.descriptor();
  descriptor.commit();
  expect_local_refusal("Descriptor::compute_forward", facts("backward"),
                       [&] { descriptor.compute_forward(x.data(), y.data()); });
  std::swap(given.forward, given.backward);
  descriptor = given.descriptor();
  descriptor.commit();
  expect_local_refusal("Descriptor::compute_backward", facts("forward"),
                       [&] { descriptor.compute_backward(y.data(), x.data()); });
}

TEST(DescriptorLayouts, ComplexInPlaceNeedsEqualLayouts) {
  const auto expect = [](const DescriptorCase::Steps& backward, const std::string& fact) {
    expect_no_commit({.lengths = {4, 6}, .count = 2, .forward = {{0, 12, 2}, 48}, .backward = backward},
                     {"impossible in place", "(0, 12, 2)", fact, "Placement::out_of_place"});
  };
  expect({{1, 12, 2}, 48}, "offset, 0, has to equal the backward one, 1");
  expect({{0, 11, 2}, 48}, "stride of axis 0, 12, has to equal the backward one, 11");
  expect({{0, 12, 1}, 48}, "stride of axis 1, 2, has to equal the backward one, 1");
  expect({{0, 12, 2}, 50}, "distance, 48, has to equal the backward one, 50");
}

TEST(DescriptorLayouts, RealInPlaceNeedsForwardStepsTwiceTheBackward) {
  const auto expect = [](const DescriptorCase::Steps& forward, const std::string& fact) {
    expect_no_commit(
        {.domain = Domain::real, .lengths = {4, 6}, .count = 2, .forward = forward, .backward = {{1, 4, 1}, 16}},
        {"impossible in place", "(1, 4, 1)", fact});
  };
  expect({{1, 8, 1}, 32}, "offset, 1, has to be twice the backward one, 1");
  expect({{2, 6, 1}, 32}, "stride of axis 0, 6, has to be twice the backward one, 4");
  expect({{2, 8, 1}, 30}, "distance, 30, has to be twice the backward one, 16");
}

TEST(DescriptorLayouts, InPlaceTheSmallestStrideIsOnOneAxis) {
  expect_no_commit({.domain = Domain::real, .lengths = {4, 6}, .forward = {{0, 8, 1}}, .backward = {{0, 4, 16}}},
                   {"impossible in place", "smallest stride", "axis 1 forward", "axis 0 backward"});
}

TEST(DescriptorLayouts, NoneReachesBeyondAnyBuffer) {
  const DescriptorCase::Steps far{{0, Index{1} << 55}};
  expect_no_commit({.lengths = {1024}, .forward = far, .backward = far}, {"forward strides", "2^56"});
}

}  // namespace
}  // namespace brickfield::test
