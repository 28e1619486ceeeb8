#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace brickfield {

/// A message from the layers below a descriptor, as its `call` would put it: without their names, ranks and bricks.
inline std::string descriptor_message(std::string_view call, std::string message) {
  const std::size_t colon = message.find(": ");
  if (colon != std::string::npos && colon < message.find(' ')) message.erase(0, colon + 2);
  constexpr std::pair<std::string_view, std::string_view> terms[] = {
      {"on rank 0, ", ""},
      {"a brick is on", "the device is"},
      {"input buffer", "forward-domain buffer"},
      {"output buffer", "backward-domain buffer"},
      {"the plan needs", "the descriptor needs"},
      {"give each brick the same buffer on both", "give each part a buffer of its own"},
      {"The plan is out of place; set in_place", "The descriptor is out of place; set Placement::in_place"}};
  for (const auto& [theirs, ours] : terms) {
    for (std::size_t at = 0; (at = message.find(theirs, at)) != std::string::npos;)
      message.replace(at, theirs.size(), ours);
  }
  return "Descriptor::" + std::string(call) + ": " + message;
}

}  // namespace brickfield
