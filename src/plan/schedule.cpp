#include "plan/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace brickfield {
namespace {

std::string summary(const std::vector<Message>& messages) {
  Index bytes = 0;
  for (const Message& message : messages) bytes += message.bytes;
  return fmt::format("{} bytes in {} message{}", bytes, messages.size(), messages.size() == 1 ? "" : "s");
}

struct Describe {
  int rank;

  std::string operator()(const Pass& pass) const { return to_string(pass, rank); }
  std::string operator()(const Signal& /*node*/) const { return "signal the node"; }
  std::string operator()(const Wait& /*node*/) const { return "wait for the node"; }
  std::string operator()(const Drain& /*node*/) const { return "wait for the GPU"; }
  std::string operator()(const Transfer& transfer) const {
    return fmt::format("transfer: send {}, receive {}", summary(transfer.sends), summary(transfer.receives));
  }
};

}  // namespace

void Schedule::reserve(const Buffer& buffer, Index bytes) {
  if (bytes > 0) workspace[buffer] = std::max(workspace[buffer], bytes);
}

std::vector<const Pass*> Schedule::passes() const {
  std::vector<const Pass*> found;
  for (const Node& node : nodes) {
    if (const Pass* pass = std::get_if<Pass>(&node)) found.push_back(pass);
  }
  return found;
}

std::string to_string(const Schedule& schedule, int rank) {
  std::string text;
  for (const Node& node : schedule.nodes) text += fmt::format("  {}\n", std::visit(Describe{rank}, node));
  return text;
}

}  // namespace brickfield
