#include "gpu/properties.hpp"

#include <fmt/format.h>

#include "gpu/driver.hpp"

namespace brickfield::gpu_kernel {
namespace {

constexpr const char* asking = "asking for a GPU's properties";

/// What a call of the driver leaves in its first argument.
template <class Answer, class... Parameters>
Answer ask(vendor::Result (*call)(Answer*, Parameters...), std::type_identity_t<Parameters>... arguments) {
  Answer answer{};
  check(call(&answer, arguments...), asking);
  return answer;
}

std::string ask_text(vendor::Result (*call)(char*, int, vendor::Gpu), vendor::Gpu gpu) {
  std::array<char, 256> text{};
  check(call(text.data(), static_cast<int>(text.size()) - 1, gpu), asking);
  return text.data();
}

std::string uuid_of(vendor::Gpu gpu) {
  const vendor::Uuid uuid = ask(vendor::get_uuid, gpu);
  std::string text;
  for (const char byte : uuid.bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  for (const std::size_t place : {8, 13, 18, 23}) text.insert(place, 1, '-');
  return text;
}

LaunchLimits limits_of(int index) {
  const auto counts = [&](const std::array<vendor::Attribute, 3>& axes) {
    return Dim3{attribute_of(index, axes[0]), attribute_of(index, axes[1]), attribute_of(index, axes[2])};
  };
  return {.grid = counts(vendor::largest_grid),
          .block = counts(vendor::largest_block),
          .threads_per_block = attribute_of(index, vendor::threads_per_block),
          .threads_per_axis = vendor::threads_per_axis};
}

std::vector<int> peers_of(vendor::Gpu gpu) {
  std::vector<int> peers;
  for (int index = 0, count = ask(vendor::count_gpus); index < count; ++index) {
    const vendor::Gpu other = ask(vendor::get_gpu, index);
    if (other != gpu && ask(vendor::can_access_peer, gpu, other) != 0) peers.push_back(index);
  }
  return peers;
}

}  // namespace

int attribute_of(int index, vendor::Attribute which) {
  return ask(vendor::get_attribute, which, ask(vendor::get_gpu, index));
}

DeviceInfo describe_gpu(int index) {
  const vendor::Gpu handle = ask(vendor::get_gpu, index);
  const auto attribute = [&](vendor::Attribute which) { return attribute_of(index, which); };
  GpuInfo info{.vendor = vendor::which,
               .uuid = uuid_of(handle),
               .pci_address = ask_text(vendor::get_pci_address, handle),
               .multiprocessors = attribute(vendor::multiprocessors),
               .warp_size = attribute(vendor::warp_size),
               .limits = limits_of(index),
               .threads_per_multiprocessor = attribute(vendor::threads_per_multiprocessor),
               .registers_per_block = attribute(vendor::registers_per_block),
               .shared_bytes_per_block = attribute(vendor::shared_per_block),
               .shared_bytes_per_multiprocessor = attribute(vendor::shared_per_multiprocessor),
               .l2_bytes = attribute(vendor::l2_bytes),
               .core_clock_khz = attribute(vendor::core_clock_khz),
               .memory_clock_khz = attribute(vendor::memory_clock_khz),
               .memory_bus_bits = attribute(vendor::bus_bits),
               .is_integrated = attribute(vendor::is_integrated) != 0,
               .maps_host_memory = attribute(vendor::maps_host_memory) != 0,
               .peers = peers_of(handle),
               .driver_version = decode_version(vendor::which, ask(vendor::driver_version)),
               .runtime_version = decode_version(vendor::which, ask(vendor::runtime_version))};
  std::string architecture;
  check(vendor::get_architecture(&architecture, &info.has_fp64, &info.has_clusters, handle), asking);
  return {.device = gpu(index),
          .name = ask_text(vendor::get_name, handle),
          .architecture = architecture,
          .memory_bytes = static_cast<Index>(ask(vendor::get_memory_bytes, handle)),
          .cpu = std::nullopt,
          .gpu = info};
}

}  // namespace brickfield::gpu_kernel
