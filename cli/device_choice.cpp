#include "device_choice.hpp"

#include <vector>

namespace brickfield::cli {

Device choose_gpu(const Team& team) {
  std::vector<Device> gpus;
  team.agree([&] {
    gpus = devices();
    std::erase_if(gpus, [](Device device) { return !device.is_gpu(); });
    if (gpus.empty()) throw Error("--device gpu: no GPU is available: " + why_no_gpu());
  });
  return gpus[team.rank() % gpus.size()];
}

}  // namespace brickfield::cli
