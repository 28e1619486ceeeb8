#include "harness/machine.hpp"

#include <omp.h>
#include <unistd.h>

#include <fstream>

namespace bench {

std::filesystem::path own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

int core_count() { return omp_get_num_procs(); }

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  std::string family;
  std::string model;
  for (std::string line; std::getline(facts, line);) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    const std::string value = line.substr(colon + 2);
    if (line.starts_with("cpu family")) family = value;
    if (line.starts_with("model\t")) model = value;
    // Virtual machines often give several generations one name.
    if (line.starts_with("model name")) return value + " (family " + family + ", model " + model + ")";
  }
  return "unknown processor";
}

std::vector<std::string> steering_variables() {
  std::vector<std::string> found;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    for (const char* prefix : {"BRICKFIELD_", "OMP_", "GOMP_", "MKL_"}) {
      // Paths say where things are on one machine, and nothing of how they ran.
      if (text.starts_with(prefix) && text.find('/') == std::string_view::npos) found.emplace_back(text);
    }
  }
  return found;
}

}  // namespace bench
