#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

/// The GPUs of a mock driver. `MOCK_GPUS` has a digit for each that the process sees: its place in the machine.
namespace mock {

inline std::string_view visible() {
  const char* digits = std::getenv("MOCK_GPUS");
  return digits != nullptr ? digits : "";
}

inline int count() { return static_cast<int>(visible().size()); }
inline int place(int gpu) { return visible().at(gpu) - '0'; }

/// Places 0 to 3 are linked, and so are 4 to 7.
inline int are_linked(int gpu, int other) { return place(gpu) / 4 == place(other) / 4 ? 1 : 0; }

inline void write_address(char* text, int size, int gpu) { std::snprintf(text, size, "0000:1%d:00.0", place(gpu)); }

}  // namespace mock
