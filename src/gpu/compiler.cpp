#include "gpu/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nvrtc.h>

#include <array>
#include <memory>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// The steps say where they fuse, and the compiler is not to add to that.
constexpr std::array options{"--std=c++20", "--device-as-default-execution-space", "--fmad=false"};

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) throw Error(fmt::format("NVRTC failed: {}", nvrtcGetErrorString(result)));
}

}  // namespace

std::string compile(const std::string& source, int architecture) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const Header& header : kernel_headers()) {
    names.push_back(header.name);
    texts.push_back(header.text);
  }
  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source.c_str(), "pass.cu", static_cast<int>(names.size()), texts.data(),
                           names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, nvrtcDestroyProgram);

  const std::string target = fmt::format("--gpu-architecture=sm_{}", architecture);
  std::vector<const char*> arguments(options.begin(), options.end());
  arguments.push_back(target.c_str());
  std::size_t size = 0;
  if (nvrtcCompileProgram(program, static_cast<int>(arguments.size()), arguments.data()) != NVRTC_SUCCESS) {
    check(nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    check(nvrtcGetProgramLog(program, log.data()));
    throw Error(fmt::format("a GPU kernel does not compile:\n{}\n{}", source, log.c_str()));
  }
  check(nvrtcGetCUBINSize(program, &size));
  std::string code(size, '\0');
  check(nvrtcGetCUBIN(program, code.data()));
  return code;
}

std::string cache_key(const std::string& source, int architecture) {
  static const std::string common = [] {
    int major = 0;
    int minor = 0;
    check(nvrtcVersion(&major, &minor));
    std::string headers;
    for (const Header& header : kernel_headers()) headers += header.text;
    return fmt::format("NVRTC {}.{} {}, headers {:016x}", major, minor, fmt::join(options, " "),
                       std::hash<std::string>{}(headers));
  }();
  return fmt::format("{}, sm_{}\n{}", common, architecture, source);
}

}  // namespace brickfield::gpu_kernel
