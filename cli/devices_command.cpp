#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "commands.hpp"
#include "device_properties.hpp"

namespace brickfield::cli {
namespace {

std::string as_text() {
  std::vector<std::string> paragraphs;
  for (const Device device : devices()) {
    const DeviceInfo info = device_info(device);
    std::string& text = paragraphs.emplace_back(fmt::format("{}: {}\n", to_string(device), info.name));
    for (const Property& property : properties_of(info))
      text += fmt::format("  {:34}{}\n", property.label, property.text);
  }
  if (!gpu_available()) paragraphs.push_back("no GPU is available: " + why_no_gpu() + "\n");
  return fmt::to_string(fmt::join(paragraphs, "\n"));
}

std::string as_json() {
  Json listing{{"devices", Json::array()}, {"why_no_gpu", gpu_available() ? Json() : Json(why_no_gpu())}};
  for (const Device device : devices()) {
    const DeviceInfo info = device_info(device);
    Json entry{{"device", to_string(device)}, {"name", info.name}};
    for (const Property& property : properties_of(info)) entry[property.key] = property.value;
    listing["devices"].push_back(entry);
  }
  // The reason may hold a path, which need not be UTF-8.
  return listing.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

void add_devices_command(CLI::App& app, const Team& team) {
  CLI::App& command = *app.add_subcommand("devices", "List the host and its GPUs");
  const auto json = std::make_shared<bool>();
  command.add_flag("--json", *json, "Print JSON, with sizes in bytes");
  command.callback([json, team] {
    team.agree([&] {
      if (team.rank() != 0) return;
      std::cout << (*json ? as_json() : as_text()) << std::flush;
      if (!std::cout) throw Error("the listing cannot be written to standard output.");
    });
  });
}

}  // namespace brickfield::cli
