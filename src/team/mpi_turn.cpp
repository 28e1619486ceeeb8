#include "team/mpi_turn.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <random>

namespace brickfield::mpi {

Turn::Turn(MPI_Comm communicator, bool leads) {
  // Holding a node while waiting for a rank, or for another node, could hold up the team that it waits for.
  int seed = getpid();
  check(MPI_Allreduce(MPI_IN_PLACE, &seed, 1, MPI_INT, MPI_MAX, communicator), "MPI_Allreduce");
  std::minstd_rand random(seed);
  // After about ten seconds, the holder is taken to have been stopped.
  for (int tries = 0; tries < 10'000; ++tries) {
    int all_have = !leads || try_to_take() ? 1 : 0;
    check(MPI_Allreduce(MPI_IN_PLACE, &all_have, 1, MPI_INT, MPI_MIN, communicator), "MPI_Allreduce");
    if (all_have != 0) return;
    lock_.reset();
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 2000));
  }
}

/// The lock is a name among the kernel's abstract sockets, which is free again however its holder ends.
bool Turn::try_to_take() {
  sockaddr_un address{AF_UNIX, {}};
  fmt::format_to(address.sun_path + 1, "brickfield-window-{}", getuid());
  const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0) return true;
  lock_ = {nullptr, [descriptor](void* /*null*/) { close(descriptor); }};
  return bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 || errno != EADDRINUSE;
}

}  // namespace brickfield::mpi
