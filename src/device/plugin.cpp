#include "device/plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "brickfield/error.hpp"

namespace brickfield {
namespace {

std::filesystem::path own_folder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&own_folder), &library);
  return std::filesystem::absolute(library.dli_fname).parent_path();
}

/// Found at load time, since the loader's path may be relative to a folder that the program later leaves.
const std::filesystem::path folder = own_folder();

}  // namespace

void* plugin_symbol(const std::string& name, const char* symbol) {
  const std::filesystem::path file = folder / fmt::format("libbrickfield_{}-{}.so", name, BRICKFIELD_VERSION);
  if (!std::filesystem::exists(file)) {
    throw Error(fmt::format("this build has no {} plug-in ({} is missing)", name, file.string()));
  }
  // Global, because Open MPI's own plug-ins look for its symbols there.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
  if (address == nullptr) throw Error(fmt::format("the {} plug-in does not load: {}", name, dlerror()));
  return address;
}

}  // namespace brickfield
