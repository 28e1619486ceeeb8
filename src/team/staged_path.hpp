#pragma once

#include <atomic>
#include <thread>

#include "team/path.hpp"

namespace brickfield {

/// The way to the GPU memory of ranks on other nodes, which MPI is not asked to take.
///
/// Each rank has a mailbox in a window of host memory. Senders take turns to put a request there, and a thread of the
/// owner, which never calls MPI, carries it out on the GPU. Every operation is complete on return.
class StagedPath final : public Path {
 public:
  /// Collective. `own` is this rank's part.
  StagedPath(const Team& team, char* own, Mover& mover);
  ~StagedPath() override;

  void put(int rank, Index offset, const void* from, const Runs& runs, When when) override;
  void get(void* to, int rank, Index offset, const Runs& runs, When when) override;
  std::uint64_t atomic(int rank, Index offset, const AtomicCall& call, When when) override;
  void complete(int /*rank*/, When /*when*/) override {}

  /// Collective.
  void close() { window_->close(); }

 private:
  struct Request;
  struct Mailbox;

  void move(int rank, Index offset, char* local, const Runs& runs, bool puts, When when);
  std::uint64_t ask(int rank, const Request& request, char* payload);
  void serve(const std::stop_token& stop);
  void carry_out(Request& request);

  char* own_;
  Mover& mover_;
  std::unique_ptr<Mailbox> mailbox_;
  std::unique_ptr<Window> window_;
  std::jthread server_;
};

}  // namespace brickfield
