#include "team/reclaim.hpp"

#include <array>
#include <atomic>
#include <map>
#include <mutex>

namespace brickfield {
namespace {

struct Dropped {
  int holders;
  std::function<void()> release;
};

/// By identity, so that all ranks release in one order.
using Pile = std::map<std::uint64_t, Dropped>;

struct Graves {
  std::mutex mutex;
  Pile pile;
};

Graves& dropped() {
  static auto* const only = new Graves;  // Never destroyed: MPI and the GPU's driver may have ended by then.
  return *only;
}

}  // namespace

std::uint64_t new_identity(const Team& team) {
  static std::atomic<std::uint64_t> count = 0;
  const auto leader = static_cast<std::uint64_t>(team.world_ranks().front());
  return team.all_gather(leader << 40 | ++count).front();
}

std::shared_ptr<void> hold_until_all_drop(std::uint64_t identity, int holders, std::function<void()> release) {
  // The entry is made now, so that dropping cannot fail.
  auto entry = std::make_shared<Pile>(Pile{{identity, {holders, std::move(release)}}});
  return {entry.get(), [entry](void* /*same*/) {
            const std::lock_guard lock(dropped().mutex);
            dropped().pile.merge(*entry);
          }};
}

namespace {

/// Returns whether any rank released anything.
bool release_once(const Team& team) {
  // While this team decides on them, they are out of reach of other threads' teams.
  Pile pile;
  const std::shared_ptr<void> put_back(nullptr, [&pile](void* /*null*/) {
    const std::lock_guard lock(dropped().mutex);
    dropped().pile.merge(pile);
  });
  {
    const std::lock_guard lock(dropped().mutex);
    pile.swap(dropped().pile);
  }
  using Vote = std::array<std::uint64_t, 2>;
  std::vector<Vote> own;
  for (const auto& [identity, entry] : pile) own.push_back({identity, static_cast<std::uint64_t>(entry.holders)});
  std::map<Vote, std::uint64_t> counts;
  for (const std::string& bytes :
       team.all_gather_bytes({reinterpret_cast<const char*>(own.data()), own.size() * sizeof(Vote)})) {
    std::vector<Vote> votes(bytes.size() / sizeof(Vote));
    bytes.copy(reinterpret_cast<char*>(votes.data()), bytes.size());
    for (const Vote& vote : votes) ++counts[vote];
  }
  std::erase_if(counts, [](const auto& entry) { return entry.second < entry.first[1]; });
  for (const auto& [vote, count] : counts) {
    if (pile.contains(vote[0])) pile.extract(vote[0]).mapped().release();
  }
  return !counts.empty();
}

}  // namespace

void reclaim(const Team& team) {
  // What is released may drop something else.
  while (team.size() > 1 && release_once(team)) {
  }
}

}  // namespace brickfield
