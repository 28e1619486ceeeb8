// One-sided operations through MPI, in one passive epoch that lasts as long as the window.

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "team/mpi_turn.hpp"

namespace brickfield::mpi {
namespace {

/// Runs of bytes as a datatype.
class Shape {
 public:
  Shape(Index count, Index bytes, Index stride) : count_(static_cast<int>(count > 1 ? 1 : bytes)) {
    if (count == 1) return;
    check(MPI_Type_create_hvector(static_cast<int>(count), static_cast<int>(bytes), stride, MPI_BYTE, &type_),
          "MPI_Type_create_hvector");
    check(MPI_Type_commit(&type_), "MPI_Type_commit");
  }
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;
  ~Shape() {
    if (type_ != MPI_BYTE) MPI_Type_free(&type_);
  }

  int count() const { return count_; }
  MPI_Datatype type() const { return type_; }

 private:
  int count_;
  MPI_Datatype type_ = MPI_BYTE;
};

/// Calls `move(local offset, local shape, remote offset, remote shape)` for parts that MPI can count.
template <class Move>
void in_shapes(const Runs& runs, const Move& move) {
  in_parts(runs, longest_message, [&](Index here, Index there, const Runs& part) {
    move(here, Shape(part.count, part.bytes, part.local_stride), there,
         Shape(part.count, part.bytes, part.remote_stride));
  });
}

/// The windows that are open, by identity. `MPI_Finalize` would free them in another order on each rank, or not at all.
class OpenWindows {
 public:
  static OpenWindows& get() {
    static auto* const only = new OpenWindows;  // Never destroyed: MPI may end during exit.
    return *only;
  }

  void add(std::uint64_t identity, Window& window) {
    const std::lock_guard lock(mutex_);
    windows_[identity] = &window;
  }

  void remove(std::uint64_t identity) {
    const std::lock_guard lock(mutex_);
    windows_.erase(identity);
  }

 private:
  /// Deleting the attributes of `MPI_COMM_SELF` is the first thing that `MPI_Finalize` does.
  OpenWindows() {
    int key = 0;
    check(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, close_all, &key, nullptr), "MPI_Comm_create_keyval");
    check(MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr), "MPI_Comm_set_attr");
  }

  static int close_all(MPI_Comm /*self*/, int /*key*/, void* /*value*/, void* /*state*/) {
    try {
      while (!get().windows_.empty()) get().windows_.begin()->second->close();
    } catch (const Error&) {
      return MPI_ERR_WIN;
    }
    return MPI_SUCCESS;
  }

  std::mutex mutex_;
  std::map<std::uint64_t, Window*> windows_;
};

MPI_Op op_of(Atomic op) {
  const std::array ops{MPI_NO_OP, MPI_REPLACE, MPI_REPLACE, MPI_REPLACE, MPI_SUM, MPI_BAND, MPI_BOR, MPI_BXOR};
  return ops[static_cast<std::size_t>(op)];
}

#if defined(OPEN_MPI) && OMPI_MAJOR_VERSION < 5
constexpr bool is_open_mpi_4 = true;
#else
constexpr bool is_open_mpi_4 = false;
#endif

MPI_Win window_over(MPI_Comm communicator, void* memory, Index bytes) {
  MPI_Win window = MPI_WIN_NULL;
  const int status = MPI_Win_create(memory, bytes, 1, MPI_INFO_NULL, communicator, &window);
  if (is_open_mpi_4 && status == MPI_ERR_WIN) {
    throw Error(
        "Symmetric: Open MPI has no one-sided component for these ranks. Debian and Ubuntu switch off the one that "
        "works on any network; run with --mca osc ^ucx to have it, and below MPI_THREAD_MULTIPLE.");
  }
  check(status, "MPI_Win_create");
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  int* model = nullptr;
  int is_known = 0;
  check(MPI_Win_get_attr(window, MPI_WIN_MODEL, static_cast<void*>(&model), &is_known), "MPI_Win_get_attr");
  if (is_known == 0 || *model != MPI_WIN_UNIFIED) {
    throw Error(
        "Symmetric: this MPI keeps a separate copy of a window's memory, so loads would miss other ranks' puts.");
  }
  return window;
}

class MpiWindow : public Window {
 public:
  MpiWindow(MPI_Comm communicator, bool can_swap, std::uint64_t identity, void* memory, Index bytes)
      : identity_(identity),
        window_(window_over(communicator, memory, bytes)),
        locked_(can_swap ? MPI_WIN_NULL : window_over(communicator, memory, bytes)) {
    check(MPI_Win_lock_all(MPI_MODE_NOCHECK, window_), "MPI_Win_lock_all");
    OpenWindows::get().add(identity, *this);
  }

  ~MpiWindow() override { OpenWindows::get().remove(identity_); }

  void put(int rank, Index offset, const void* from, const Runs& runs, When when) override {
    check_running();
    in_shapes(runs, [&](Index here, const Shape& local, Index there, const Shape& remote) {
      check(MPI_Put(static_cast<const char*>(from) + here, local.count(), local.type(), rank, offset + there,
                    remote.count(), remote.type(), window_),
            "MPI_Put");
    });
    if (when.mode == When::Mode::now) release_buffers(rank);
  }

  void get(void* to, int rank, Index offset, const Runs& runs, When when) override {
    check_running();
    in_shapes(runs, [&](Index here, const Shape& local, Index there, const Shape& remote) {
      check(MPI_Get(static_cast<char*>(to) + here, local.count(), local.type(), rank, offset + there, remote.count(),
                    remote.type(), window_),
            "MPI_Get");
    });
    if (when.mode == When::Mode::now) release_buffers(rank);
  }

  std::uint64_t atomic(int rank, Index offset, const AtomicCall& call, When /*when*/) override {
    check_running();
    return call.bytes == 4 ? apply<std::uint32_t>(rank, offset, call, MPI_UINT32_T)
                           : apply<std::uint64_t>(rank, offset, call, MPI_UINT64_T);
  }

  void complete(int rank, When /*when*/) override {
    check_running();
    check(rank < 0 ? MPI_Win_flush_all(window_) : MPI_Win_flush(rank, window_), "MPI_Win_flush");
  }

  void refresh() override {
    check_running();
    check(MPI_Win_sync(window_), "MPI_Win_sync");
  }

  void close() override {
    OpenWindows::get().remove(identity_);
    check(MPI_Win_unlock_all(window_), "MPI_Win_unlock_all");
    check(MPI_Win_free(&window_), "MPI_Win_free");
    if (locked_ != MPI_WIN_NULL) check(MPI_Win_free(&locked_), "MPI_Win_free");
  }

 private:
  void release_buffers(int rank) { check(MPI_Win_flush_local(rank, window_), "MPI_Win_flush_local"); }

  /// It is complete on return: a signal that waited for a later call could leave its reader waiting for ever.
  template <class T>
  T apply(int rank, Index offset, const AtomicCall& call, MPI_Datatype type) {
    const auto value = static_cast<T>(call.value);
    const auto expected = static_cast<T>(call.expected);
    T old = 0;
    if (locked_ != MPI_WIN_NULL) return apply_under_lock(rank, offset, call.op, value, expected, type);
    if (call.op == Atomic::compare_swap) {
      check(MPI_Compare_and_swap(&value, &expected, &old, type, rank, offset, window_), "MPI_Compare_and_swap");
    } else {
      check(MPI_Fetch_and_op(&value, &old, type, rank, offset, op_of(call.op), window_), "MPI_Fetch_and_op");
    }
    check(MPI_Win_flush(rank, window_), "MPI_Win_flush");
    return old;
  }

  template <class T>
  T apply_under_lock(int rank, Index offset, Atomic op, T value, T expected, MPI_Datatype type) {
    const std::lock_guard lock(locking_);
    const bool compares = op == Atomic::compare_swap;
    T old = 0;
    check(MPI_Win_lock(compares ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, rank, 0, locked_), "MPI_Win_lock");
    check(MPI_Fetch_and_op(&value, &old, type, rank, offset, compares ? MPI_NO_OP : op_of(op), locked_),
          "MPI_Fetch_and_op");
    if (compares) check(MPI_Win_flush(rank, locked_), "MPI_Win_flush");
    if (compares && old == expected)
      check(MPI_Accumulate(&value, 1, type, rank, offset, 1, type, MPI_REPLACE, locked_), "MPI_Accumulate");
    check(MPI_Win_unlock(rank, locked_), "MPI_Win_unlock");
    return old;
  }

  std::uint64_t identity_;
  MPI_Win window_;
  /// Where MPI cannot compare and swap: the same memory, on which each atomic takes a lock.
  MPI_Win locked_;
  /// A process can hold only one lock on a rank.
  std::mutex locking_;
};

}  // namespace

std::unique_ptr<Window> make_window(MPI_Comm communicator, const std::vector<int>& nodes, std::uint64_t identity,
                                    void* memory, Index bytes) {
  int rank = 0;
  MPI_Comm_rank(communicator, &rank);
  std::optional<Turn> turn;
  if (is_open_mpi_4) turn.emplace(communicator, nodes[rank] == rank);
  // It crashes in `MPI_Compare_and_swap` on a rank's own window if all ranks share a host.
  const bool can_swap = !is_open_mpi_4 || std::ranges::max(nodes) > 0;
  return std::make_unique<MpiWindow>(communicator, can_swap, identity, memory, bytes);
}

}  // namespace brickfield::mpi
