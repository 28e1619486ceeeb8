#include "gpu/disk_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

namespace brickfield::gpu_kernel {
namespace {

namespace fs = std::filesystem;

fs::path folder() {
  for (const auto& [name, below] :
       {std::pair{"BRICKFIELD_CACHE", "."}, {"XDG_CACHE_HOME", "brickfield"}, {"HOME", ".cache/brickfield"}}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return (fs::path(value) / below).lexically_normal();
  }
  return {};
}

std::string hash_of(const std::string& bytes) { return fmt::format("{:016x}", std::hash<std::string>{}(bytes)); }

/// A file holds the key, a hash of the value, and the value.
std::optional<std::string> read(const fs::path& file, const std::string& key) {
  std::ostringstream stream;
  stream << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string bytes = stream.str();
  const std::size_t start = key.size() + hash_of(key).size();
  if (bytes.size() < start) return std::nullopt;
  std::string value = bytes.substr(start);
  return bytes.starts_with(key + hash_of(value)) ? std::optional(std::move(value)) : std::nullopt;
}

/// Under another name first, so that no reader sees a part of it.
void write(const fs::path& file, const std::string& bytes) {
  std::error_code error;
  if (fs::create_directories(file.parent_path(), error))
    fs::permissions(file.parent_path(), fs::perms::owner_all, error);
  std::string temporary = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return;
  const bool is_whole = ::write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  if (close(descriptor) != 0 || !is_whole || std::rename(temporary.c_str(), file.c_str()) != 0)
    unlink(temporary.c_str());
}

}  // namespace

std::string cached_on_disk(const std::string& key, const std::function<std::string()>& make) {
  const fs::path directory = folder();
  if (directory.empty()) return make();
  const fs::path file = directory / (hash_of(key) + ".kernel");
  if (std::optional<std::string> value = read(file, key)) return *std::move(value);
  std::string value = make();
  write(file, key + hash_of(value) + value);
  return value;
}

}  // namespace brickfield::gpu_kernel
