#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace brickfield::test {

/// Plans committed while it lives use one of `simd_targets()`.
class SimdChoice {
 public:
  explicit SimdChoice(const std::string& target) {
    if (const char* value = std::getenv(variable)) earlier_ = value;
    setenv(variable, target.c_str(), 1);
  }
  SimdChoice(const SimdChoice&) = delete;
  SimdChoice& operator=(const SimdChoice&) = delete;

  ~SimdChoice() {
    if (earlier_) {
      setenv(variable, earlier_->c_str(), 1);
    } else {
      unsetenv(variable);
    }
  }

 private:
  static constexpr const char* variable = "BRICKFIELD_SIMD";
  std::optional<std::string> earlier_;
};

}  // namespace brickfield::test
