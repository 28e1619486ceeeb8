#include <shmem.h>

#include "loops.hpp"

namespace bench {
namespace {

template <class T>
T* allocate(Bytes bytes) {
  void* const memory = shmem_align(4096, bytes);
  if (memory == nullptr) throw std::runtime_error("OpenSHMEM's heap is too small; raise SHMEM_SYMMETRIC_SIZE");
  return static_cast<T*>(memory);
}

/// OpenSHMEM 1.4, which has no signals. Its memory lasts until it ends.
class OpenShmem {
 public:
  explicit OpenShmem(Bytes bytes) : data_(allocate<char>(bytes)) {
    std::fill_n(sync_, 2 * SHMEM_REDUCE_SYNC_SIZE, SHMEM_SYNC_VALUE);
    shmem_barrier_all();
  }

  static int rank() { return shmem_my_pe(); }
  static int size() { return shmem_n_pes(); }
  char* data() const { return data_; }

  void put(Bytes offset, const void* from, Bytes bytes, int rank) const {
    shmem_putmem_nbi(data_ + offset, from, bytes, rank);
    shmem_quiet();
  }

  void get(void* to, Bytes offset, Bytes bytes, int rank) const { shmem_getmem(to, data_ + offset, bytes, rank); }

  std::uint64_t fetch_add(Bytes offset, std::uint64_t value, int rank) const {
    return shmem_ulong_atomic_fetch_add(word(offset), value, rank);
  }

  void put_signal(Bytes offset, Bytes signal, std::uint64_t value, int rank) const {
    shmem_ulong_p(word(offset), value, rank);
    shmem_fence();
    shmem_ulong_p(word(signal), value, rank);
  }

  void wait_until(Bytes signal, std::uint64_t value) const {
    shmem_long_wait_until(reinterpret_cast<long*>(word(signal)), SHMEM_CMP_EQ, static_cast<long>(value));
  }

  static void barrier() { shmem_barrier_all(); }

  /// Two sets of work arrays take turns, which saves a barrier between sums.
  void sum(Bytes to, Bytes from, Bytes bytes) {
    turn_ = 1 - turn_;
    shmem_double_sum_to_all(reinterpret_cast<double*>(data_ + to), reinterpret_cast<double*>(data_ + from),
                            static_cast<int>(bytes / 8), 0, 0, size(), work_ + turn_ * longest_sum / 8,
                            sync_ + turn_ * SHMEM_REDUCE_SYNC_SIZE);
  }

 private:
  unsigned long* word(Bytes offset) const { return reinterpret_cast<unsigned long*>(data_ + offset); }

  char* data_;
  double* work_ = allocate<double>(2 * longest_sum);
  long* sync_ = allocate<long>(sizeof(long) * 2 * SHMEM_REDUCE_SYNC_SIZE);
  Bytes turn_ = 0;
};

}  // namespace
}  // namespace bench

int main() {
  shmem_init();
  const int status = bench::measure<bench::OpenShmem>();
  if (status != 0) shmem_global_exit(status);
  shmem_finalize();
}
