// Descriptors against the long-double reference.
#include <gtest/gtest.h>

#include <thread>

#include "api/harness/allocations.hpp"
#include "api/harness/world.hpp"
#include "descriptor/compute.hpp"

namespace brickfield::test {
namespace {

constexpr Direction forward = Direction::forward;
constexpr Direction backward = Direction::backward;

/// It needs a workspace on any device.
DescriptorCase real_grid() {
  return with_default_layout({.domain = Domain::real, .lengths = {64, 64, 64}, .in_place = false});
}

void expect_random_descriptors_right(Device device, int cases) {
  for (const Seed seed : seeds("Descriptor.Random", cases)) {
    const DescriptorCase given = draw_descriptor(seed);
    SCOPED_TRACE(text(given) + "\n" + how_to_repeat(seed));
    Descriptor descriptor = given.descriptor();
    const std::optional<Array> workspace = commit_with_workspace(descriptor, device);
    if (!expect_right(given, descriptor, seed)) return;
  }
}

TEST(Descriptor, RandomDescriptors) { expect_random_descriptors_right(host, 300); }

TEST(Descriptor, RandomDescriptorsInPinnedMemory) { expect_random_descriptors_right(pinned, 20); }

TEST(GpuDescriptor, RandomDescriptors) {
  SKIP_WITHOUT_GPU();
  expect_random_descriptors_right(gpu(), 40);
}

/// Windows of 6 entries that advance by `hop`, read from one sequence.
void expect_overlapping_input_right(DescriptorCase given, Direction direction, Index hop, Device device) {
  given.lengths = {given.domain == Domain::real && direction == backward ? 10 : 6};
  given.count = 4;
  given.in_place = false;
  given = with_default_layout(given);
  (direction == forward ? given.forward : given.backward).distance = hop;
  SCOPED_TRACE(text(given));

  Random random(3);
  const Type type = given.domain == Domain::real ? f64 : c128;
  const Values sequence = draw_values(random, 6 + 3 * hop, direction == forward ? type : c128);
  Sample sample;
  for (Index m = 0; m < 4; ++m) sample.source.insert(sample.source.end(), &sequence[m * hop], &sequence[m * hop] + 6);
  sample.expected = reference(sample.source, {4, given.lengths[0]}, {1}, type, direction);

  Descriptor descriptor = given.descriptor();
  descriptor.commit(device);
  Trial trial = given.prepare(direction, sample.source);
  compute_on_device(descriptor, direction, trial);
  given.judge(direction, trial, sample);
}

void expect_overlapping_inputs_right(Device device) {
  for (const DescriptorCase& given :
       {DescriptorCase{}, DescriptorCase{.planar = true}, DescriptorCase{.domain = Domain::real}}) {
    for (const Index hop : {0, 2}) {
      expect_overlapping_input_right(given, forward, hop, device);
      expect_overlapping_input_right(given, backward, hop, device);
    }
  }
}

TEST(Descriptor, InputEntriesMayOverlap) { expect_overlapping_inputs_right(host); }

TEST(GpuDescriptor, InputEntriesMayOverlap) {
  SKIP_WITHOUT_GPU();
  expect_overlapping_inputs_right(gpu());
}

TEST(Descriptor, StepsThatMoveNoIndexAreFreeInPlace) {
  for (const Domain domain : {Domain::complex, Domain::real}) {
    const DescriptorCase given{
        .domain = domain, .lengths = {1, 12}, .forward = {{0, 5, 1}, 3}, .backward = {{0, 0, 1}, 100}};
    Descriptor descriptor = given.descriptor();
    descriptor.commit();
    expect_right(given, descriptor);
  }
}

TEST(Descriptor, EntriesMayLieBelowThePointer) {
  Descriptor descriptor{f64, Domain::complex, {2}};
  descriptor.set_forward_strides({0, -1});
  descriptor.set_backward_strides({0, -1});
  descriptor.commit();
  std::vector<std::complex<double>> data{1, 5};
  descriptor.compute_forward(&data[1]);
  EXPECT_EQ(data, (std::vector<std::complex<double>>{4, 6}));
}

TEST(Descriptor, ARecommitTakesUpTheNewParameters) {
  DescriptorCase given = with_default_layout({.lengths = {12, 10}, .count = 3});
  Descriptor descriptor = given.descriptor();
  descriptor.commit();
  const Descriptor copy = descriptor;
  descriptor.set_forward_scale(0.5);
  descriptor.set_placement(Placement::out_of_place);
  descriptor.set_complex_storage(ComplexStorage::planar);
  descriptor.commit(pinned);
  expect_right(given, copy);
  given.forward_scale = 0.5;
  given.in_place = false;
  given.planar = true;
  expect_right(given, descriptor);
}

TEST(GpuDescriptor, MovesFromTheHostToTheGpuAndBack) {
  SKIP_WITHOUT_GPU();
  for (DescriptorCase given = real_grid(); const bool is_external : {false, true}) {
    given.external_workspace = is_external;
    Descriptor descriptor = given.descriptor();
    for (const Device device : {host, gpu(), pinned, gpu(), host}) {
      SCOPED_TRACE(to_string(device));
      const std::optional<Array> workspace = commit_with_workspace(descriptor, device);
      EXPECT_EQ(descriptor.device(), device);
      expect_right(given, descriptor);
    }
  }
}

TEST(GpuDescriptor, AnExternalWorkspaceOfNoBytesNeedNotBeSupplied) {
  SKIP_WITHOUT_GPU();
  const DescriptorCase given = with_default_layout({.lengths = {64}, .in_place = false, .external_workspace = true});
  Descriptor descriptor = given.descriptor();
  descriptor.commit(gpu());
  ASSERT_EQ(descriptor.workspace_external_bytes(), 0);
  expect_right(given, descriptor);
  EXPECT_NO_THROW(descriptor.set_workspace(nullptr, 0));
}

TEST(Descriptor, UsesTheSuppliedWorkspaceAndNoByteBeyond) {
  for (DescriptorCase given = real_grid(); const bool is_external : {false, true}) {
    given.external_workspace = is_external;
    Descriptor descriptor = given.descriptor();
    descriptor.commit();
    const Index bytes = descriptor.workspace_external_bytes();
    Buffer workspace(host, bytes, 3, 1);
    Buffer before = workspace;
    descriptor.set_workspace(workspace.contents(), bytes);
    expect_right(given, descriptor);
    EXPECT_TRUE(workspace.first_difference(before).has_value());
    std::copy_n(workspace.contents(), bytes, before.contents());
    EXPECT_EQ(workspace.first_difference(before), std::nullopt);
  }
}

TEST(Descriptor, ThreadsShareOneOrBringAWorkspaceToACopy) {
  for (const bool is_external : {false, true}) {
    const DescriptorCase given = with_default_layout(
        {.domain = Domain::real, .lengths = {24, 20, 18}, .in_place = false, .external_workspace = is_external});
    Descriptor shared = given.descriptor();
    shared.commit();
    const auto work = [&](Seed seed) {
      Descriptor own = shared;
      std::vector<char> workspace(own.workspace_external_bytes());
      own.set_workspace(workspace.data(), std::ssize(workspace));
      for (int round = 0; round < 5; ++round) expect_right(given, is_external ? own : shared, seed);
    };
    std::vector<std::jthread> threads;
    for (const Seed seed : {1, 2, 3, 4}) threads.emplace_back(work, seed);
  }
}

TEST(Descriptor, ComputingAllocatesNothing) {
  DescriptorCase external = real_grid();
  external.external_workspace = true;
  for (const DescriptorCase& given : {with_default_layout({.lengths = {16}, .in_place = false}), external}) {
    Descriptor descriptor = given.descriptor();
    const std::optional<Array> workspace = commit_with_workspace(descriptor, host);
    const Array x = allocate(host, given.forward.distance * size_of(c128));
    const Array y = allocate(host, x.bytes());
    const std::int64_t before = allocations();
    descriptor.compute_forward(x.data(), y.data());
    descriptor.compute_backward(y.data(), x.data());
    EXPECT_EQ(allocations(), before);
  }

  Descriptor planar = with_default_layout({.lengths = {8, 8}, .planar = true}).descriptor();
  planar.commit();
  std::array<double, 128> data{};
  const std::int64_t before = allocations();
  planar.compute_forward({data.data(), &data[64]});
  planar.compute_backward({data.data(), &data[64]});
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace brickfield::test
