#include "team/reclaim.hpp"

#include <atomic>
#include <cstring>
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

void reclaim(const Team& team) {
  if (team.size() == 1) return;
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
  std::string own;
  for (const auto& [identity, entry] : pile) own.append(reinterpret_cast<const char*>(&identity), sizeof identity);
  std::map<std::uint64_t, int> votes;
  for (const std::string& identities : team.all_gather_bytes(own)) {
    for (std::size_t at = 0; at < identities.size(); at += sizeof(std::uint64_t)) {
      std::uint64_t identity = 0;
      std::memcpy(&identity, identities.data() + at, sizeof identity);
      ++votes[identity];
    }
  }
  for (const auto& [identity, count] : votes) {
    const auto entry = pile.find(identity);
    if (entry != pile.end() && entry->second.holders == count) pile.extract(entry).mapped().release();
  }
}

}  // namespace brickfield
