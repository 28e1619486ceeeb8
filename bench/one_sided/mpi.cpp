#include <mpi.h>

#include <atomic>

#include "loops.hpp"

namespace bench {
namespace {

/// MPI's own memory in one passive epoch. The window lasts until MPI ends, and MPI's default handler ends the job on
/// any error.
class Mpi {
 public:
  explicit Mpi(Bytes bytes) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Info hints = MPI_INFO_NULL;
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "alloc_shared_noncontig", "true");
    MPI_Info_set(hints, "acc_single_intrinsic", "true");
    MPI_Win_allocate(bytes, 1, hints, MPI_COMM_WORLD, static_cast<void*>(&data_), &window_);
    MPI_Info_free(&hints);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window_);
  }

  int rank() const { return rank_; }
  int size() const { return size_; }
  char* data() const { return data_; }

  void put(Bytes offset, const void* from, Bytes bytes, int rank) const {
    MPI_Put(from, static_cast<int>(bytes), MPI_BYTE, rank, offset, static_cast<int>(bytes), MPI_BYTE, window_);
    MPI_Win_flush(rank, window_);
  }

  void get(void* to, Bytes offset, Bytes bytes, int rank) const {
    MPI_Get(to, static_cast<int>(bytes), MPI_BYTE, rank, offset, static_cast<int>(bytes), MPI_BYTE, window_);
    MPI_Win_flush_local(rank, window_);
  }

  std::uint64_t fetch_add(Bytes offset, std::uint64_t value, int rank) const {
    std::uint64_t old = 0;
    MPI_Fetch_and_op(&value, &old, MPI_UINT64_T, rank, offset, MPI_SUM, window_);
    MPI_Win_flush_local(rank, window_);
    return old;
  }

  void put_signal(Bytes offset, Bytes signal, std::uint64_t value, int rank) const {
    put(offset, &value, sizeof value, rank);
    put(signal, &value, sizeof value, rank);
  }

  void wait_until(Bytes signal, std::uint64_t value) const {
    const std::atomic_ref variable(*reinterpret_cast<std::uint64_t*>(data_ + signal));
    while (variable.load(std::memory_order_acquire) != value) MPI_Win_sync(window_);
  }

  static void barrier() { MPI_Barrier(MPI_COMM_WORLD); }

  void sum(Bytes to, Bytes from, Bytes bytes) const {
    MPI_Allreduce(data_ + from, data_ + to, static_cast<int>(bytes / 8), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }

 private:
  int rank_ = 0;
  int size_ = 0;
  char* data_ = nullptr;
  MPI_Win window_ = MPI_WIN_NULL;
};

}  // namespace
}  // namespace bench

int main() {
  MPI_Init(nullptr, nullptr);
  const int status = bench::measure<bench::Mpi>();
  if (status == 0) MPI_Finalize();
  return status;
}
