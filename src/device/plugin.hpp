#pragma once

#include <string>

namespace brickfield {

/// Loads `libbrickfield_<name>-<version>.so` from the library's own folder, for good, and returns one of its symbols.
/// Throws an `Error` with the loader's reason if it cannot.
void* plugin_symbol(const std::string& name, const char* symbol);

}  // namespace brickfield
