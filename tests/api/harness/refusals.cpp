#include "api/harness/refusals.hpp"

#include <gtest/gtest.h>

#include <cctype>

#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

bool mentions(const std::string& message, const std::string& fact) {
  const auto digit_at = [&](std::size_t at) {
    return at < message.size() && std::isdigit(static_cast<unsigned char>(message[at])) != 0;
  };
  for (std::size_t at = message.find(fact); at != std::string::npos; at = message.find(fact, at + 1)) {
    if (!digit_at(at - 1) && !digit_at(at + fact.size())) return true;
  }
  return false;
}

}  // namespace

std::string expect_local_refusal(const std::string& call, const std::vector<std::string>& facts,
                                 const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    std::string message = error.what();
    if (!mentions(message.substr(0, message.find(": ")), call)) {
      ADD_FAILURE() << "The message does not begin with \"" << call << "\":\n" << message;
    }
    for (const std::string& fact : facts) {
      if (!mentions(message, fact)) ADD_FAILURE() << "The message does not mention \"" << fact << "\":\n" << message;
    }
    return message;
  }
  ADD_FAILURE() << call << " threw no Error.";
  return "";
}

void expect_refusal(const std::string& call, const std::vector<std::string>& facts, const std::function<void()>& work) {
  const std::string message = expect_local_refusal(call, facts, work);
  const std::string on_rank_0 = world().all_gather_bytes(message).front();
  EXPECT_EQ(message, on_rank_0);
}

}  // namespace brickfield::test
