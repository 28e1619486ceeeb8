#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "brickfield/device_info.hpp"

namespace brickfield::cli {

using Json = nlohmann::ordered_json;

/// One property of a device, for programs and for people.
struct Property {
  const char* key;
  Json value;
  const char* label;
  std::string text;
};

/// All but the device's number and name.
std::vector<Property> properties_of(const DeviceInfo& info);

}  // namespace brickfield::cli
