// What allocations, one-sided operations and collectives refuse. No refused call may change any memory.
#include "api/harness/refusals.hpp"

#include <limits>

#include "api/harness/on_device.hpp"
#include "api/harness/scoped_variable.hpp"
#include "team/harness/memory.hpp"

namespace brickfield::test {
namespace {

using Word = std::uint64_t;

constexpr Index huge = std::numeric_limits<Index>::max();

/// The last rank's part has 128 bytes, and the others have 256.
class Refusals : public OnDevice {
 protected:
  void SetUp() override {
    OnDevice::SetUp();
    if (!IsSkipped()) memory_ = symmetric_with(world(), contents_, GetParam());
  }

  void TearDown() override {
    if (!memory_) return;
    world().barrier();
    expect_same(Area(*memory_).read(), contents_);
    expect_same(local_, Bytes(512, 1));
  }

  const Symmetric& memory() const { return *memory_; }
  Place at(Index offset) const { return memory_->at(offset); }
  void* local() { return local_.data(); }

  /// Expects a put and a get alike to be refused.
  void refuse_move(const std::vector<std::string>& facts, Index offset, const Runs& runs, int rank, When when = {}) {
    expect_local_refusal("put", facts, [&] { put(at(offset), local(), runs, rank, when); });
    expect_local_refusal("get", facts, [&] { get(local(), at(offset), runs, rank, when); });
  }

  /// Expects each collective to be refused, with blocks of 8 bytes.
  static void refuse_collectives(const std::vector<std::string>& facts, Place to, Place from, When when = {}) {
    expect_refusal("broadcast", facts, [&] { broadcast(to, from, 8, last_rank(), when); });
    expect_refusal("all_gather", facts, [&] { all_gather(to, from, 8, when); });
    expect_refusal("all_to_all", facts, [&] { all_to_all(to, from, 8, when); });
    expect_refusal("all_reduce", facts, [&] { all_reduce<int>(to, from, 2, Reduction::sum, when); });
  }

 private:
  Bytes contents_ = draw_bytes(world().rank(), on_last_rank() ? 128 : 256);
  Bytes local_ = Bytes(512, 1);
  std::optional<Symmetric> memory_;
};

TEST_P(Refusals, OfSizesThatOneRankCannotHave) {
  for (const Index bytes : {Index{-1}, huge, Index{1} << 50}) {
    expect_refusal("Symmetric", {last_rank_name()},
                   [&] { Symmetric(world(), on_last_rank() ? bytes : 8, GetParam()); });
  }
}

TEST_P(Refusals, OfAGpuThatDoesNotExist) {
  expect_refusal("Symmetric", {}, [] { Symmetric(world(), 8, gpu(99)); });
}

TEST_P(Refusals, OfTheHostOnSomeRanksAndAGpuOnOthers) {
  SKIP_ON_ONE_RANK();
  expect_refusal("Symmetric", {"disagree", last_rank_name()},
                 [] { Symmetric(world(), 8, on_last_rank() ? gpu() : host); });
}

TEST_P(Refusals, OfANodeSizeThatIsNoPositiveNumber) {
  for (const char* value : {"0", "two", "2x"}) {
    const ScopedVariable variable("BRICKFIELD_NODE_RANKS", on_last_rank() ? value : "1");
    EXPECT_THROW(Symmetric(world(), 8, GetParam()), Error) << value;
  }
}

TEST_P(Refusals, OfRanksOutsideTheTeam) {
  for (const int rank : {-1, world().size()}) {
    const std::vector<std::string> facts{"rank " + std::to_string(rank)};
    refuse_move(facts, 0, {1, 8}, rank);
    refuse_move(facts, 0, {1, 0}, rank);
    expect_local_refusal("put_signal", facts, [&] { put_signal(at(8), local(), 8, at(0), 1, SignalOp::set, rank); });
    expect_local_refusal("atomic", facts, [&] { atomic(at(0), Atomic::add, 1, rank); });
    expect_local_refusal("Symmetric::bytes", facts, [&] { memory().bytes(rank); });
    expect_local_refusal("Symmetric::peer", facts, [&] { memory().peer(rank); });
    expect_refusal("broadcast", facts, [&] { broadcast(at(0), at(0), 8, rank); });
  }
}

TEST_P(Refusals, OfBytesOutsideTheTargetsPart) {
  const int last = last_rank();
  const std::vector<std::string> facts{"128 bytes", last_rank_name()};
  for (const Index offset : {Index{-8}, Index{128}, huge - 7}) {
    refuse_move(facts, offset, {1, 8}, last);
    expect_local_refusal("put_signal", facts,
                         [&] { put_signal(at(offset), local(), 8, at(0), 1, SignalOp::set, last); });
    expect_local_refusal("put_signal", facts,
                         [&] { put_signal(at(0), local(), 8, at(offset), 1, SignalOp::set, last); });
    expect_local_refusal("atomic", facts, [&] { atomic(at(offset), Atomic::add, 1, last); });
    refuse_collectives({"outside"}, at(offset), at(0));
    refuse_collectives({"outside"}, at(0), at(offset));
  }
  refuse_move(facts, 121, {1, 8}, last);
  refuse_move(facts, 129, {1, 0}, last);
  refuse_move(facts, 0, {1, -1}, last);
  refuse_move(facts, 8, {1, huge}, last);
  refuse_move(facts, 1, {4, 8, 40, 8}, last);
  expect_local_refusal("poll", {"outside"}, [&] { poll(at(memory().bytes()), Compare::equal, 0); });
  expect_local_refusal("wait_until", {"outside"}, [&] { wait_until(at(-8), Compare::equal, 0); });
  expect_refusal("all_gather", facts, [&] { all_gather(at(129 - 8 * world().size()), at(0), 8); });
  expect_refusal("all_to_all", facts, [&] { all_to_all(at(0), at(129 - 8 * world().size()), 8); });
  for (const Index size : {Index{-1}, huge, huge / 2 + 1}) {
    expect_refusal("broadcast", {}, [&] { broadcast(at(0), at(0), size, 0); });
    expect_refusal("all_gather", {}, [&] { all_gather(at(64), at(0), size); });
    expect_refusal("all_to_all", {}, [&] { all_to_all(at(64), at(0), size); });
    expect_refusal("all_reduce", {}, [&] { all_reduce<int>(at(0), at(0), size, Reduction::sum); });
  }
}

TEST_P(Refusals, OfRunsThatOverlapGoBackOrOverflow) {
  for (const Runs& runs : {Runs{-1, 8, 8, 8}, Runs{2, -8, 8, 8}, Runs{2, 8, 7, 8}, Runs{2, 8, 8, 7}, Runs{2, 8, -8, 8},
                           Runs{2, 8, 8, 0}, Runs{5, 8, huge / 2 + 1, 8}, Runs{5, 8, 8, huge / 2 + 1}}) {
    refuse_move({std::to_string(runs.count) + " runs"}, 16, runs, 0);
  }
}

TEST_P(Refusals, OfNullPointers) {
  const Word one = 1;
  expect_local_refusal("put", {"null"}, [&] { put(at(0), nullptr, 8, 0); });
  expect_local_refusal("get", {"null"}, [&] { get(nullptr, at(0), 8, 0); });
  expect_local_refusal("put_signal", {"null"}, [&] { put_signal(at(8), nullptr, 8, at(0), 1, SignalOp::set, 0); });
  expect_local_refusal("atomic", {"null"}, [&] { atomic(at(0), Scalar::u64, Atomic::add, nullptr, &one, nullptr, 0); });
  expect_local_refusal("atomic", {"null"}, [&] { atomic(at(0), Atomic::compare_swap, one, 0); });
  expect_local_refusal("poll", {"null"}, [&] { poll(at(0), Scalar::u64, Compare::equal, nullptr); });
  expect_local_refusal("wait_until", {"null"}, [&] { wait_until(at(0), Scalar::u64, Compare::equal, nullptr); });
}

TEST_P(Refusals, OfMisalignedVariables) {
  const std::vector<std::string> facts{"offset 4", "8"};
  expect_local_refusal("atomic", {"offset 2", "4"}, [&] { atomic(at(2), Atomic::add, 1, 0); });
  expect_local_refusal("atomic", facts, [&] { atomic(at(4), Atomic::set, 1.0, 0); });
  expect_local_refusal("put_signal", facts, [&] { put_signal(at(16), local(), 8, at(4), 1, SignalOp::set, 0); });
  expect_local_refusal("poll", facts, [&] { poll(at(4), Compare::equal, 0); });
  expect_local_refusal("wait_until", facts, [&] { wait_until(at(4), Compare::equal, 0); });
  expect_refusal("all_reduce", facts, [&] { all_reduce<double>(at(4), at(64), 1, Reduction::sum); });
  expect_refusal("all_reduce", facts, [&] { all_reduce<std::complex<double>>(at(64), at(4), 1, Reduction::sum); });
}

TEST_P(Refusals, OfOperationsThatATypeLacks) {
  for (const Atomic op : {Atomic::compare_swap, Atomic::add, Atomic::bit_and, Atomic::bit_or, Atomic::bit_xor}) {
    expect_local_refusal("atomic", {"floating-point"}, [&] { atomic(at(0), op, 1.0F, 0); });
    expect_local_refusal("atomic", {"floating-point"}, [&] { fetch_atomic(at(0), op, 1.0, 0); });
  }
  expect_local_refusal("atomic", {"complex"}, [&] { atomic(at(0), Atomic::set, std::complex<float>(1), 0); });
  expect_local_refusal("poll", {"integer"}, [&] { poll<float>(at(0), Compare::equal, 0); });
  expect_local_refusal("wait_until", {"integer"}, [&] { wait_until<double>(at(0), Compare::equal, 0); });
  for (const Reduction op : {Reduction::bit_and, Reduction::bit_or, Reduction::bit_xor}) {
    expect_refusal("all_reduce", {"integers"}, [&] { all_reduce<double>(at(0), at(0), 1, op); });
  }
  for (const Reduction op : {Reduction::min, Reduction::max}) {
    expect_refusal("all_reduce", {"real"}, [&] { all_reduce<std::complex<float>>(at(0), at(0), 1, op); });
  }
}

TEST_P(Refusals, OfNumbersThatNameNothing) {
  for (const int bad : {-1, 42}) {
    const std::vector<std::string> facts{std::to_string(bad)};
    const auto type = static_cast<Scalar>(bad);
    const When never{static_cast<When::Mode>(bad)};
    refuse_move(facts, 0, {1, 8}, 0, never);
    refuse_collectives(facts, at(64), at(0), never);
    expect_refusal("barrier", facts, [&] { barrier(memory(), never); });
    expect_local_refusal("put_signal", facts,
                         [&] { put_signal(at(8), local(), 8, at(0), 1, static_cast<SignalOp>(bad), 0); });
    expect_local_refusal("atomic", facts, [&] { atomic(at(0), static_cast<Atomic>(bad), 1, 0); });
    expect_local_refusal("atomic", facts, [&] { atomic(at(0), type, Atomic::set, local(), nullptr, nullptr, 0); });
    expect_local_refusal("poll", facts, [&] { poll(at(0), static_cast<Compare>(bad), 0); });
    expect_refusal("all_reduce", facts, [&] { all_reduce<int>(at(0), at(0), 1, static_cast<Reduction>(bad)); });
    expect_refusal("all_reduce", facts, [&] { all_reduce(at(0), at(0), 1, type, Reduction::sum); });
  }
}

TEST_P(Refusals, OfModesThatAnOperationLacks) {
  refuse_collectives({"nonblocking"}, at(64), at(0), nonblocking);
  expect_refusal("barrier", {"nonblocking"}, [&] { barrier(memory(), nonblocking); });
  const When queued = on_stream(nullptr);
  expect_local_refusal("atomic", {"stream"},
                       [&] { atomic(at(0), Scalar::i32, Atomic::add, local(), nullptr, local(), 0, queued); });
  if (GetParam().is_gpu()) return;
  refuse_move({"stream"}, 0, {1, 8}, 0, queued);
  refuse_collectives({"stream"}, at(64), at(0), queued);
  expect_refusal("barrier", {"stream"}, [&] { barrier(memory(), queued); });
  expect_local_refusal("put_signal", {"stream"},
                       [&] { put_signal(at(8), local(), 8, at(0), 1, SignalOp::set, 0, queued); });
  expect_local_refusal("atomic", {"stream"}, [&] { atomic(at(0), Atomic::add, 1, 0, queued); });
  expect_local_refusal("wait_until", {"stream"}, [&] { wait_until(at(0), Compare::equal, 0, queued); });
}

TEST_P(Refusals, OfCollectivesWhoseBuffersOverlap) {
  refuse_collectives({"overlaps"}, at(4), at(0));
  refuse_collectives({"overlaps"}, at(0), at(4));
  expect_refusal("all_gather", {"overlaps"}, [&] { all_gather(at(0), at(0), 8); });
  expect_refusal("all_gather", {"overlaps"}, [&] { all_gather(at(0), at(8 * world().size() - 1), 8); });
  expect_refusal("all_to_all", {"overlaps"}, [&] { all_to_all(at(8 * world().size() - 1), at(0), 8); });
}

TEST_P(Refusals, OfMemoryOfTwoTeamsOrTwoDevices) {
  const auto refuse = [&](const Symmetric& other, const std::string& fact) {
    refuse_collectives({fact}, at(0), other);
    expect_local_refusal("put_signal", {fact}, [&] { put_signal(at(0), local(), 8, other, 1, SignalOp::set, 0); });
  };
  refuse(Symmetric(world().split(0), 128, GetParam()), "different teams");
  if (GetParam().is_gpu()) refuse(Symmetric(world(), 128), "one device");
}

INSTANTIATE_ON_CPU_AND_GPU(Refusals);

TEST(RefusalsOnGpu, OfAnArrayWithoutABrickOnEachRanksGpu) {
  SKIP_WITHOUT_GPU();
  SKIP_ON_ONE_RANK();
  const Array array(Field::whole({4}, world(), {.device = gpu()}), f32);
  expect_refusal("Symmetric", {"rank 1"}, [&] { Symmetric{array}; });
}

}  // namespace
}  // namespace brickfield::test
