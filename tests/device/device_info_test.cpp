#include <gtest/gtest.h>

#include <cstdlib>

#include "api/harness/refusals.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

TEST(Versions, OfCudaAreInThousandsAndTens) {
  EXPECT_EQ(decode_version(Vendor::nvidia, 12040), (Version{12, 4, 0}));
  EXPECT_EQ(decode_version(Vendor::nvidia, 9020), (Version{9, 2, 0}));
  EXPECT_EQ(decode_version(Vendor::nvidia, 12100), (Version{12, 10, 0}));
  EXPECT_EQ(decode_version(Vendor::nvidia, 0), Version{});
}

TEST(Versions, OfHipHaveFiveDigitsOfPatch) {
  EXPECT_EQ(decode_version(Vendor::amd, 60241134), (Version{6, 2, 41134}));
  EXPECT_EQ(decode_version(Vendor::amd, 101099999), (Version{10, 10, 99999}));
}

TEST(Versions, PrintAndCompare) {
  EXPECT_EQ(to_string(decode_version(Vendor::nvidia, 12040)), "12.4");
  EXPECT_EQ(to_string(decode_version(Vendor::nvidia, 13000)), "13.0");
  EXPECT_EQ(to_string(decode_version(Vendor::amd, 60241134)), "6.2.41134");
  EXPECT_LT((Version{12, 9, 1}), (Version{12, 10, 0}));
}

TEST(Versions, AreNotNegative) {
  expect_local_refusal("decode_version", {"-1"}, [] { decode_version(Vendor::amd, -1); });
}

TEST(DeviceInfo, DescribesEveryDeviceAsWhatItIs) {
  std::vector<Device> all = devices();
  all.push_back(pinned);
  for (const Device device : all) {
    const DeviceInfo info = device_info(device);
    EXPECT_TRUE(info.device == device);
    EXPECT_EQ(info.gpu.has_value(), device.is_gpu());
    EXPECT_EQ(info.cpu.has_value(), !device.is_gpu());
  }
}

TEST(DeviceInfo, RefusesAGpuThatIsNotThere) {
  EXPECT_THROW(device_info(gpu(-1)), Error);
  EXPECT_THROW(device_info(gpu(static_cast<int>(devices().size()) - 1)), Error);
}

// These need several ranks, and a mock driver that starts with two GPUs.

Device gpu_among(const char* places, const Team& team = world()) {
  setenv("MOCK_GPUS", places, 1);
  return gpu_for(team);
}

TEST(MockDriver, RanksTakeGpusInTurn) { EXPECT_EQ(gpu_among("01").index, world().rank() % 2); }

TEST(MockDriver, ARankAloneTakesTheFirst) { EXPECT_TRUE(gpu_among("01", Team::self()) == gpu(0)); }

TEST(MockDriver, GpusAreToldApartWhateverTheirIndices) {
  EXPECT_EQ(gpu_among(world().rank() % 2 == 0 ? "01" : "10").index, 0);
  EXPECT_EQ(gpu_among(world().rank() % 2 == 0 ? "01" : "23").index, world().rank() / 2 % 2);
}

TEST(MockDriver, AWrongIndexIsNamed) {
  expect_local_refusal("device_info", {"gpu 2", "0 to 1"}, [] { device_info(gpu(2)); });
}

}  // namespace
}  // namespace brickfield::test
