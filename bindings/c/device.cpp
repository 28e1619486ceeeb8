#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

static_assert(BF_PINNED == static_cast<int>(Device::Kind::pinned) && BF_GPU == static_cast<int>(Device::Kind::gpu));

namespace {

/// Lends the list that `query` returned when it was first asked.
template <auto query, class Entry>
bf_status lend_list(const char* call, int* count, const Entry** entries) {
  return guarded(call, [&] {
    static const auto originals = query();
    static const std::vector<Entry> list = [] {
      std::vector<Entry> converted(originals.size());
      for (std::size_t i = 0; i < originals.size(); ++i) converted[i] = to_c(originals[i]);
      return converted;
    }();
    *required(count, "count") = static_cast<int>(list.size());
    *required(entries, result_name) = list.data();
  });
}

}  // namespace

Device c::from_c(bf_device device) {
  if (device.kind < BF_HOST || device.kind > BF_GPU)
    throw BadArgument(fmt::format("there is no kind of device {}; give BF_HOST, BF_PINNED or BF_GPU.", device.kind));
  return {static_cast<Device::Kind>(device.kind), device.index};
}

bf_status bf_devices(int* count, const bf_device** devices) {
  return lend_list<brickfield::devices>(__func__, count, devices);
}

bf_status bf_simd_targets(int* count, const char* const** names) {
  return lend_list<simd_targets>(__func__, count, names);
}

bf_status bf_why_no_gpu(const char** reason) {
  return guarded(__func__, [&] {
    static const std::string text = why_no_gpu();
    *required(reason, result_name) = text.c_str();
  });
}

int bf_gpu_available() { return gpu_available(); }

bf_status bf_device_name(bf_device device, char* name, size_t size) {
  return guarded(__func__, [&] {
    const std::string text = to_string(from_c(device));
    if (text.size() >= size) throw BadArgument(fmt::format(R"("{}" does not fit {} characters.)", text, size));
    std::memcpy(required(name, "name"), text.c_str(), text.size() + 1);
  });
}
