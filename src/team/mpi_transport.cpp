// The MPI plug-in's teams, and its entry point.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <mutex>
#include <numeric>

#include "team/mpi.hpp"

namespace brickfield::mpi {

void check(int status, const char* call) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw Error(fmt::format("Team: {} failed: {}", call, text.data()));
}

bool is_finalised() {
  int finalised = 0;
  MPI_Finalized(&finalised);
  return finalised != 0;
}

void check_running() {
  if (is_finalised()) throw Error("Team: MPI has been finalised.");
}

namespace {

/// The communicators of teams that have died. A destructor may run on any thread and after `MPI_Finalize`, so the next
/// team to be made frees them.
class Graveyard {
 public:
  static Graveyard& get() {
    static auto* const only = new Graveyard;  // Never destroyed: teams may die during exit.
    return *only;
  }

  void add(MPI_Comm communicator) {
    const std::lock_guard lock(mutex_);
    dead_.push_back(communicator);
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    for (MPI_Comm& communicator : dead_) MPI_Comm_free(&communicator);
    dead_.clear();
  }

 private:
  std::mutex mutex_;
  std::vector<MPI_Comm> dead_;
};

std::vector<Message> in_parts(const std::vector<Message>& messages) {
  std::vector<Message> parts;
  for (const Message& message : messages) {
    for (Index done = 0; done < message.bytes; done += longest_message) {
      parts.push_back({message.peer, message.offset + done, std::min(longest_message, message.bytes - done)});
    }
  }
  return parts;
}

class MpiTransport : public Transport {
 public:
  /// Takes the communicator over.
  explicit MpiTransport(MPI_Comm own) : communicator_(own) {
    Graveyard::get().clear();
    MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN);
    MPI_Comm_rank(communicator_, &rank_);
    MPI_Comm_size(communicator_, &size_);

    MPI_Comm node = MPI_COMM_NULL;
    check(MPI_Comm_split_type(communicator_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node), "MPI_Comm_split_type");
    int lowest = rank_;
    check(MPI_Bcast(&lowest, 1, MPI_INT, 0, node), "MPI_Bcast");
    MPI_Comm_free(&node);
    nodes_.resize(size_);
    check(MPI_Allgather(&lowest, 1, MPI_INT, nodes_.data(), 1, MPI_INT, communicator_), "MPI_Allgather");
  }

  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override { Graveyard::get().add(communicator_); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  const std::vector<int>& nodes() const override { return nodes_; }

  void barrier() override { check(MPI_Barrier(live()), "MPI_Barrier"); }

  std::vector<std::string> all_gather(std::string_view bytes) override {
    const Index own = std::ssize(bytes);
    std::vector<Index> sizes(size_);
    check(MPI_Allgather(&own, 1, MPI_INT64_T, sizes.data(), 1, MPI_INT64_T, live()), "MPI_Allgather");
    std::vector<int> counts;
    std::vector<int> starts;
    Index total = 0;
    for (const Index size : sizes) {
      if (total + size > INT_MAX) throw Error("Team: the ranks have more than 2 GiB to gather.");
      starts.push_back(static_cast<int>(total));
      counts.push_back(static_cast<int>(size));
      total += size;
    }
    std::string all(total, '\0');
    if (total > 0) {
      check(MPI_Allgatherv(bytes.data(), counts[rank_], MPI_BYTE, all.data(), counts.data(), starts.data(), MPI_BYTE,
                           communicator_),
            "MPI_Allgatherv");
    }
    std::vector<std::string> parts(size_);
    for (int rank = 0; rank < size_; ++rank) parts[rank] = all.substr(starts[rank], counts[rank]);
    return parts;
  }

  std::function<void(const char*, char*)> prepare(const Transfer& transfer) override {
    std::vector<Message> sends = in_parts(transfer.sends);
    // Each rank starts with its next neighbour, so that not all send to rank 0 at once.
    std::stable_partition(sends.begin(), sends.end(), [&](const Message& message) { return message.peer > rank_; });
    const std::vector<Message> receives = in_parts(transfer.receives);
    std::vector<MPI_Request> requests(sends.size() + receives.size());
    return [this, sends, receives, requests](const char* send, char* receive) mutable {
      MPI_Comm communicator = live();
      MPI_Request* request = requests.data();
      for (const Message& m : receives) {
        check(MPI_Irecv(receive + m.offset, static_cast<int>(m.bytes), MPI_BYTE, m.peer, 0, communicator, request++),
              "MPI_Irecv");
      }
      for (const Message& m : sends) {
        check(MPI_Isend(send + m.offset, static_cast<int>(m.bytes), MPI_BYTE, m.peer, 0, communicator, request++),
              "MPI_Isend");
      }
      check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE), "MPI_Waitall");
    };
  }

  std::shared_ptr<Transport> split(int colour, int key) override {
    MPI_Comm own = MPI_COMM_NULL;
    check(MPI_Comm_split(live(), colour < 0 ? MPI_UNDEFINED : colour, key, &own), "MPI_Comm_split");
    return own == MPI_COMM_NULL ? nullptr : std::make_shared<MpiTransport>(own);
  }

  std::unique_ptr<Window> expose(std::uint64_t identity, void* memory, Index bytes) override {
    return make_window(live(), nodes_, identity, memory, bytes);
  }

  void run(const Collective& call) override { run_collective(live(), call); }

  void progress() override {
    // Threads that only wait must not meet in an MPI that takes one at a time.
    static std::mutex mutex;
    const std::unique_lock lock(mutex, std::try_to_lock);
    int found = 0;
    if (lock && !is_finalised()) MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, communicator_, &found, MPI_STATUS_IGNORE);
  }

 private:
  MPI_Comm live() const {
    check_running();
    return communicator_;
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  std::vector<int> nodes_;
};

std::vector<int> world_ranks_of(MPI_Comm communicator, int size) {
  MPI_Group own = MPI_GROUP_NULL;
  MPI_Group all = MPI_GROUP_NULL;
  MPI_Comm_group(communicator, &own);
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  std::vector<int> ranks(size);
  std::vector<int> in_world(size);
  std::iota(ranks.begin(), ranks.end(), 0);
  MPI_Group_translate_ranks(own, size, ranks.data(), all, in_world.data());
  MPI_Group_free(&own);
  MPI_Group_free(&all);
  std::ranges::replace(in_world, MPI_UNDEFINED, -1);
  return in_world;
}

std::shared_ptr<Transport> duplicate(MPI_Comm original) {
  if (original == MPI_COMM_NULL) throw Error("Team: the communicator is MPI_COMM_NULL.");
  int joins_groups = 0;
  check(MPI_Comm_test_inter(original, &joins_groups), "MPI_Comm_test_inter");
  if (joins_groups != 0) throw Error("Team: an intercommunicator is not a team. Merge it with MPI_Intercomm_merge.");
  MPI_Comm own = MPI_COMM_NULL;
  check(MPI_Comm_dup(original, &own), "MPI_Comm_dup");
  auto transport = std::make_shared<MpiTransport>(own);
  transport->lineage.world_ranks = world_ranks_of(own, transport->size());
  return transport;
}

std::shared_ptr<Transport> from_handle(int fortran_handle) { return duplicate(MPI_Comm_f2c(fortran_handle)); }

std::shared_ptr<Transport> world() {
  check_running();
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0) {
    int level = 0;
    check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level), "MPI_Init_thread");
    // After a failure the other ranks may be waiting for this one. Left unfinalised, MPI's launcher ends them.
    on_exit(
        [](int status, void* /*unused*/) {
          if (status == 0 && !is_finalised()) MPI_Finalize();
        },
        nullptr);
  }
  return duplicate(MPI_COMM_WORLD);
}

}  // namespace
}  // namespace brickfield::mpi

extern "C" BRICKFIELD_API const brickfield::MpiEntry brickfield_mpi_entry{brickfield::mpi::from_handle,
                                                                          brickfield::mpi::world};
