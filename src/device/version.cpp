#include <fmt/format.h>

#include "brickfield/device_info.hpp"

namespace brickfield {

Version decode_version(Vendor vendor, int code) {
  if (code < 0) throw Error(fmt::format("decode_version: {} is negative, which no version is.", code));
  if (vendor == Vendor::amd) return {code / 10'000'000, code / 100'000 % 100, code % 100'000};
  return {code / 1000, code % 1000 / 10, 0};
}

std::string to_string(Version version) {
  const std::string release = fmt::format("{}.{}", version.major, version.minor);
  return version.patch == 0 ? release : fmt::format("{}.{}", release, version.patch);
}

std::string to_string(Vendor vendor) { return vendor == Vendor::amd ? "AMD" : "NVIDIA"; }

}  // namespace brickfield
