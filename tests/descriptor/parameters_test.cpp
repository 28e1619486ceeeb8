// Defaults, reading back, and the commit status.
#include <gtest/gtest.h>

#include <functional>

#include "brickfield/descriptor.hpp"

namespace brickfield::test {
namespace {

TEST(DescriptorParameters, HaveTheSpecificationsDefaults) {
  const Descriptor descriptor{f32, Domain::complex, {5, 4, 6}};
  EXPECT_EQ(descriptor.precision(), f32);
  EXPECT_EQ(descriptor.domain(), Domain::complex);
  EXPECT_EQ(descriptor.lengths(), (Indices{5, 4, 6}));
  EXPECT_EQ(descriptor.dimension(), 3);
  EXPECT_EQ(descriptor.number_of_transforms(), 1);
  EXPECT_EQ(descriptor.forward_strides(), (Indices{0, 24, 6, 1}));
  EXPECT_EQ(descriptor.backward_strides(), (Indices{0, 24, 6, 1}));
  EXPECT_EQ(descriptor.forward_distance(), 0);
  EXPECT_EQ(descriptor.backward_distance(), 0);
  EXPECT_EQ(descriptor.forward_scale(), 1);
  EXPECT_EQ(descriptor.backward_scale(), 1);
  EXPECT_EQ(descriptor.placement(), Placement::in_place);
  EXPECT_EQ(descriptor.complex_storage(), ComplexStorage::interleaved);
  EXPECT_EQ(descriptor.workspace_placement(), WorkspacePlacement::automatic);
  EXPECT_EQ(descriptor.device(), host);
  EXPECT_EQ(descriptor.threads(), 0);
  EXPECT_EQ(descriptor.stream(), nullptr);
  EXPECT_FALSE(descriptor.is_committed());
}

TEST(DescriptorParameters, RealRowsArePaddedEvenOutOfPlace) {
  const auto expect_strides = [](const Indices& lengths, const Indices& forward, const Indices& backward) {
    Descriptor descriptor{f64, Domain::real, lengths};
    for (const Placement placement : {Placement::in_place, Placement::out_of_place}) {
      descriptor.set_placement(placement);
      descriptor.commit();
      EXPECT_EQ(descriptor.forward_strides(), forward);
      EXPECT_EQ(descriptor.backward_strides(), backward);
    }
  };
  expect_strides({7}, {0, 1}, {0, 1});
  expect_strides({4, 6}, {0, 8, 1}, {0, 4, 1});
  expect_strides({4, 1}, {0, 2, 1}, {0, 1, 1});
  expect_strides({2, 3, 5}, {0, 18, 6, 1}, {0, 9, 3, 1});
}

/// The value reads back at once, and still after the next commit.
template <class Setter, class Getter, class Value>
void expect_to_set(Descriptor& descriptor, Setter set, Getter get, const Value& value) {
  for (const char* round : {"a new value", "the same value"}) {
    SCOPED_TRACE(round);
    descriptor.commit();
    EXPECT_TRUE(descriptor.is_committed());
    std::invoke(set, descriptor, value);
    EXPECT_FALSE(descriptor.is_committed());
    EXPECT_EQ(std::invoke(get, descriptor), value);
  }
}

TEST(DescriptorParameters, EachSetterUncommitsAndReadsBack) {
  using D = Descriptor;
  D d{f64, Domain::complex, {4, 6}};
  expect_to_set(d, &D::set_placement, &D::placement, Placement::out_of_place);
  expect_to_set(d, &D::set_forward_strides, &D::forward_strides, Indices{2, 1, 4});
  expect_to_set(d, &D::set_backward_strides, &D::backward_strides, Indices{30, -7, 1});
  expect_to_set(d, &D::set_forward_distance, &D::forward_distance, 25);
  expect_to_set(d, &D::set_backward_distance, &D::backward_distance, Index{1} << 33);
  expect_to_set(d, &D::set_number_of_transforms, &D::number_of_transforms, 3);
  expect_to_set(d, &D::set_forward_scale, &D::forward_scale, 0.1);
  expect_to_set(d, &D::set_backward_scale, &D::backward_scale, -2.0);
  expect_to_set(d, &D::set_complex_storage, &D::complex_storage, ComplexStorage::planar);
  expect_to_set(d, &D::set_workspace_placement, &D::workspace_placement, WorkspacePlacement::external);
  expect_to_set(d, &D::set_device, &D::device, pinned);
  expect_to_set(d, &D::set_threads, &D::threads, 2);
}

TEST(DescriptorParameters, TheCommittedStreamAndDeviceReadBack) {
  int first = 0;  // The CPU never looks behind a stream.
  int second = 0;
  Descriptor descriptor{f64, Domain::complex, {8}};
  descriptor.commit(&first);
  EXPECT_EQ(descriptor.stream(), &first);
  EXPECT_EQ(descriptor.device(), host);
  descriptor.commit(pinned, &second);
  EXPECT_EQ(descriptor.stream(), &second);
  EXPECT_EQ(descriptor.device(), pinned);
  descriptor.commit();
  EXPECT_EQ(descriptor.stream(), nullptr);
  EXPECT_EQ(descriptor.device(), pinned);
}

TEST(DescriptorParameters, SupplyingTheWorkspaceDoesNotUncommit) {
  Descriptor descriptor{f64, Domain::real, {64, 64, 64}};
  descriptor.set_placement(Placement::out_of_place);
  descriptor.set_workspace_placement(WorkspacePlacement::external);
  descriptor.commit();
  std::vector<char> workspace(descriptor.workspace_external_bytes() + 100);
  descriptor.set_workspace(workspace.data(), std::ssize(workspace));
  EXPECT_TRUE(descriptor.is_committed());
}

}  // namespace
}  // namespace brickfield::test
