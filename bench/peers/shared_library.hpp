#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace bench {

/// A library that is loaded for good, by default with its names kept to itself.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path, int scope = RTLD_LOCAL)
      : handle_(dlopen(path.c_str(), RTLD_LAZY | scope)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
  }

  /// A function, or null.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(handle_, name));
  }

  template <class Function>
  Function* require(const char* name) const {
    auto* function = find<Function>(name);
    if (function == nullptr) throw std::runtime_error(dlerror());
    return function;
  }

 private:
  void* handle_;
};

}  // namespace bench
