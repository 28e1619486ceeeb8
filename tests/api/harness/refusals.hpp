#pragma once

#include <functional>
#include <string>
#include <vector>

namespace brickfield::test {

/// Expects `work` to throw an `Error` whose message names `call` before its first colon, and contains each of `facts`.
/// A number in a fact must not be part of a longer one. Gives the message.
std::string expect_local_refusal(const std::string& call, const std::vector<std::string>& facts,
                                 const std::function<void()>& work);

/// The same, and expects one message on all ranks of `world()`. Collective.
void expect_refusal(const std::string& call, const std::vector<std::string>& facts, const std::function<void()>& work);

}  // namespace brickfield::test
