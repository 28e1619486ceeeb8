#include "team/shared_window.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <map>
#include <numeric>
#include <system_error>

#include "device/host_memory.hpp"
#include "team/agreement.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

/// How another process finds a file that has no name.
struct Address {
  pid_t process;
  int descriptor;
  ino_t inode;
  Index bytes;
};

class File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor >= 0) close(descriptor);
  }

  ino_t inode() const {
    struct stat status {};
    fstat(descriptor, &status);
    return status.st_ino;
  }

  int descriptor = -1;
};

std::shared_ptr<void> map_from(const Address& address, int rank) {
  File file;
  file.descriptor =
      open(fmt::format("/proc/{}/fd/{}", address.process, address.descriptor).c_str(), O_RDWR | O_CLOEXEC);
  // In another container the same numbers name another file.
  if (file.descriptor < 0 || file.inode() != address.inode)
    throw Error(fmt::format("cannot map the memory of rank {}", rank));
  return map_pages(file.descriptor, address.bytes);
}

/// The team's nodes, each cut into runs of as many ranks as the strictest `BRICKFIELD_NODE_RANKS` allows.
std::vector<int> cut_nodes(const Team& team) {
  const char* variable = std::getenv("BRICKFIELD_NODE_RANKS");
  int most = std::numeric_limits<int>::max();
  for (const std::string& wish : team.all_gather_bytes(variable != nullptr ? variable : "")) {
    int count = 0;
    const char* const end = std::from_chars(wish.data(), wish.data() + wish.size(), count).ptr;
    if (wish.empty()) continue;
    if (count < 1 || *end != '\0')
      throw Error(fmt::format(R"(BRICKFIELD_NODE_RANKS is "{}"; it has to be a number from 1.)", wish));
    most = std::min(most, count);
  }
  std::vector<int> nodes = team.transport().nodes();
  std::map<int, std::pair<int, int>> leader_and_count;
  for (int rank = 0; rank < team.size(); ++rank) {
    auto& [leader, count] = leader_and_count[nodes[rank]];
    if (count++ % most == 0) leader = rank;
    nodes[rank] = leader;
  }
  return nodes;
}

}  // namespace

SharedWindow::SharedWindow(const Team& team, const std::vector<int>& nodes, Index bytes, const char* call)
    : parts_(team.size()) {
  const int self = team.rank();
  const bool is_alone = std::count(nodes.begin(), nodes.end(), nodes[self]) == 1;
  File file;
  on_each_rank(team, call, [&] {
    if (bytes == 0) return;
    // Shared pages are granted without a check, so ask for private ones first to learn whether there is room.
    parts_[self] = {allocate_pages(bytes), bytes};
    if (is_alone) return;
    file.descriptor = memfd_create("brickfield", MFD_CLOEXEC);
    if (file.descriptor < 0 || ftruncate(file.descriptor, bytes) != 0) {
      throw Error(fmt::format("cannot share {} bytes: {}", bytes, std::generic_category().message(errno)));
    }
    parts_[self].memory = map_pages(file.descriptor, bytes);
    // Touching them now places the pages on their owner's NUMA node.
    for (Index at = 0; at < bytes; at += 4096) parts_[self].data()[at] = 0;
  });
  const std::vector<Address> addresses = team.all_gather(Address{getpid(), file.descriptor, file.inode(), bytes});
  on_each_rank(team, call, [&] {
    for (int rank = 0; rank < team.size(); ++rank) {
      if (rank == self || nodes[rank] != nodes[self] || addresses[rank].bytes == 0) continue;
      parts_[rank] = {map_from(addresses[rank], rank), addresses[rank].bytes};
    }
  });
}

std::vector<int> sharing_nodes(const Team& team) {
  const char* variable = std::getenv("BRICKFIELD_TRANSPORT");
  bool shares = true;
  for (const std::string& wish : team.all_gather_bytes(variable != nullptr ? variable : "")) {
    if (!wish.empty() && wish != "shared" && wish != "messages") {
      throw Error(fmt::format(R"(BRICKFIELD_TRANSPORT is "{}"; it can be "shared" or "messages".)", wish));
    }
    shares = shares && wish != "messages";
  }
  std::vector<int> nodes = cut_nodes(team);
  try {
    if (shares && team.size() > 1) const SharedWindow trial(team, nodes, 1, "Team");
  } catch (const Error&) {
    shares = false;
  }
  if (!shares) std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

}  // namespace brickfield
