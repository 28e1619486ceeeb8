#include "status.hpp"

#include <fmt/format.h>

#include "brickfield/error.hpp"

namespace brickfield::c {
namespace {

thread_local std::string message;
thread_local const char* last_error = "";

bf_status record(bf_status status, std::string text) {
  message = std::move(text);
  last_error = message.c_str();
  return status;
}

/// Throws if memory ran out, in the call or here.
bf_status record_current(const char* call) {
  try {
    throw;
  } catch (const Error& error) {
    return record(BF_ERROR, error.what());
  } catch (const BadArgument& error) {
    return record(BF_ERROR, fmt::format("{}: {}", call, error.what()));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return record(BF_INTERNAL_ERROR, fmt::format("{}: {}", call, error.what()));
  } catch (...) {
    return record(BF_INTERNAL_ERROR, fmt::format("{}: an unknown exception was thrown.", call));
  }
}

}  // namespace

bf_status failure(const char* call) noexcept {
  try {
    return record_current(call);
  } catch (...) {
    last_error = "This process ran out of memory.";
    return BF_OUT_OF_MEMORY;
  }
}

}  // namespace brickfield::c

const char* bf_last_error() { return brickfield::c::last_error; }
