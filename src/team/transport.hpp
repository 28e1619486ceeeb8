#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plan/schedule.hpp"

namespace brickfield {

/// How the ranks of a team reach one another. Its destructor does not communicate.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  /// For each rank, the lowest rank with which it can share memory.
  virtual const std::vector<int>& nodes() const = 0;

  virtual void barrier() = 0;
  virtual std::vector<std::string> all_gather(std::string_view bytes) = 0;

  /// Returns a function that carries out the transfer between a send and a receive buffer, and allocates nothing.
  virtual std::function<void(const char* send, char* receive)> prepare(const Transfer& transfer) = 0;

  /// Lets messages move, the caller's own too, while this rank waits for something else.
  virtual void progress() = 0;
};

/// What an MPI plug-in exports as `brickfield_mpi_entry`.
struct MpiEntry {
  std::shared_ptr<Transport> (*from_handle)(int fortran_handle);
  /// Initialises MPI if need be.
  std::shared_ptr<Transport> (*world)();
};

}  // namespace brickfield
