// What needs several GPUs in one process, or one without double precision.
#include <gtest/gtest.h>

#include "api/harness/refusals.hpp"
#include "api/harness/scoped_variable.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

TEST(MockDevices, BricksOnSeveralGpusAndTheHost) {
  ASSERT_EQ(devices().size(), 4);
  for_each_seed(150, [](Seed seed) {
    Random random(seed);
    const CaseOptions options{random.pick<Type>({f32, f64, c64, c128, c32}),
                              random.one_in(3),
                              world().size(),
                              {host, pinned, gpu(0), gpu(1)},
                              random.one_in(2),
                              random.one_in(2)};
    return expect_right(draw_case(random, draw_shape(random, 2000), options), {.seed = seed});
  });
}

TEST(MockDevices, EachGpuHasAWorkspaceOfItsOwn) {
  const auto half = [](Index first, Device device) {
    return Brick{.lower = {first, 0}, .upper = {first + 32, 48}, .device = device};
  };
  const Field field({64, 48}, {half(0, gpu(0)), half(32, gpu(1))});
  const Plan plan = Fft{.input = field, .output = field}.commit({.external_workspace = true});
  std::vector<Array> memories;
  std::vector<WorkArea> areas;
  for (const Workspace& part : plan.describe().external_workspace) {
    memories.emplace_back(Field::whole({part.bytes}, Team::self(), {.device = part.device}), f32);
    areas.push_back({part.device, memories.back().data(), part.bytes});
  }
  ASSERT_EQ(areas.size(), 2);
  Array x(field, c128);
  const Array y(field, c128);
  std::vector<std::complex<double>> values(32 * 48);
  values[0] = 3;
  x.write(0, values.data());
  plan.forward(x, y, nullptr, areas);
  y.read(1, values.data());
  EXPECT_EQ(values, std::vector<std::complex<double>>(values.size(), 3));
  areas.pop_back();
  expect_local_refusal("Plan::forward", {"gpu 1"}, [&] { plan.forward(x, y, nullptr, areas); });
}

TEST(MockDevices, AnArrayOnAnotherDeviceIsRefusedInPlaceToo) {
  const Plan plan = Fft{.input = Field::whole({8, 6}), .in_place = true}.commit();
  const Array array(Field::whole({8, 6}, Team::self(), {.device = gpu(0)}), c128);
  expect_local_refusal("Plan::forward", {"gpu 0", "host"}, [&] { plan.check_forward(array, array); });
}

TEST(MockDevices, ACollectiveOverTwoGpusOfOneRankIsRefusedByAll) {
  const Symmetric first(world(), 64, gpu(0));
  const Symmetric second(world(), 64, gpu(on_last_rank() ? 1 : 0));
  expect_refusal("broadcast", {"gpu 0", "gpu 1"}, [&] { broadcast(first, second, 8, 0); });
}

TEST(MockDevices, TheNextAllocationFindsTheNetworkHeapFree) {
  if (world().size() == 1) GTEST_SKIP() << "needs several ranks";
  constexpr Index bytes = 1 << 20;
  static const Array heap(Field::whole({bytes / 4}, Team::self(), {.device = gpu(1)}), f32);
  std::vector<void*> direct(world().size());
  direct[world().rank()] = heap.data();
  lend_network_heap({gpu(1), bytes, direct});
  const ScopedVariable apart("BRICKFIELD_TRANSPORT", "messages");
  for (int round = 0; round < 3; ++round) EXPECT_EQ(Symmetric(world(), 600'000, gpu(1)).data(), heap.data());
}

TEST(MockDevices, ADeviceWithoutDoublesRefusesThem) {
  const Field field = Field::slabs({8, 6}, world(), 0, {.device = gpu(world().rank() == world().size() - 1 ? 2 : 0)});
  expect_refusal("Fft", {"gpu 2 has no double precision", "f64"}, [&] { Fft{.input = field, .type = f64}.commit(); });
  expect_right({.input = field, .type = f32});
}

TEST(MockDevices, SoDoesADescriptor) {
  Descriptor wide(f64, Domain::complex, {8});
  expect_local_refusal("Descriptor::commit", {"gpu 2 has no double precision"}, [&] { wide.commit(gpu(2)); });
  EXPECT_FALSE(wide.is_committed());
  wide.commit(gpu(1));
  EXPECT_TRUE(wide.is_committed());
}

}  // namespace
}  // namespace brickfield::test
