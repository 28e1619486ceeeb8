#include "gpu/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "gpu/blueprint.hpp"
#include "gpu/vendor.hpp"

namespace brickfield::gpu_kernel {
namespace {

void check(vendor::CompilerResult result) {
  if (result == vendor::compiled) return;
  throw Error(fmt::format("{} failed: {}", vendor::compiler_name, vendor::compiler_error(result)));
}

}  // namespace

std::string compile(const std::string& source, const std::string& architecture) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const Header& header : kernel_headers()) {
    names.push_back(header.name);
    texts.push_back(header.text);
  }
  vendor::Program program = nullptr;
  check(vendor::create_program(&program, source.c_str(), "pass.cu", static_cast<int>(names.size()), texts.data(),
                               names.data()));
  const std::unique_ptr<vendor::Program, decltype(vendor::destroy_program)> owner(&program, vendor::destroy_program);

  const std::string target = "--gpu-architecture=" + architecture;
  std::vector<const char*> arguments(vendor::compiler_options.begin(), vendor::compiler_options.end());
  arguments.push_back(target.c_str());
  std::size_t size = 0;
  if (vendor::compile_program(program, static_cast<int>(arguments.size()), arguments.data()) != vendor::compiled) {
    check(vendor::get_log_size(program, &size));
    std::string log(size, '\0');
    check(vendor::get_log(program, log.data()));
    throw Error(fmt::format("a GPU kernel does not compile:\n{}\n{}", source, log.c_str()));
  }
  check(vendor::get_code_size(program, &size));
  std::string code(size, '\0');
  check(vendor::get_code(program, code.data()));
  return code;
}

std::string cache_key(const std::string& source, const std::string& architecture) {
  static const std::string common = [] {
    int major = 0;
    int minor = 0;
    check(vendor::compiler_version(&major, &minor));
    std::string headers;
    for (const Header& header : kernel_headers()) headers += header.text;
    return fmt::format("{} {}.{} {}, headers {:016x}", vendor::compiler_name, major, minor,
                       fmt::join(vendor::compiler_options, " "), std::hash<std::string>{}(headers));
  }();
  return fmt::format("{}, {}\n{}", common, architecture, source);
}

}  // namespace brickfield::gpu_kernel
