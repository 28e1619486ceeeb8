#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "library.hpp"

namespace bench {

/// Checks and times each case, and prints it as a line of JSON. Each rank of the lower half works on one of the upper.
template <Library L>
class Loops {
 public:
  void run() {
    if (library_.size() % 2 != 0) throw std::runtime_error("the number of ranks has to be even");
    for (const Bytes bytes : {Bytes{8}, Bytes{4} << 10, Bytes{256} << 10, Bytes{4} << 20, longest_move}) put(bytes);
    for (const Bytes bytes : {Bytes{8}, Bytes{256} << 10, longest_move}) get(bytes);
    fetch_add();
    ping_pong();
    barrier();
    for (const Bytes bytes : {Bytes{8}, Bytes{8} << 10, longest_sum}) sum(bytes);
  }

 private:
  static constexpr Bytes longest_move = Bytes{64} << 20;
  static constexpr int batches = 5;
  static constexpr double batch_seconds = 0.01;
  // Where things lie in each rank's memory.
  static constexpr Bytes counter_at = 0, signal_at = 128, own_time_at = 256, times_at = 32 << 10, data_at = 64 << 10;

  void put(Bytes bytes) {
    const auto step = [&] {
      if (leads_) library_.put(data_at, local_.data(), bytes, partner_);
    };
    fill(local_.data(), bytes, rank_);
    std::memset(at<char>(data_at), 0, bytes);
    once(step);
    require(leads_ || is_filled(at<double>(data_at), bytes, partner_), "put");
    print("put and quiet", bytes, best_time(step));
  }

  void get(Bytes bytes) {
    const auto step = [&] {
      if (leads_) library_.get(local_.data(), data_at, bytes, partner_);
    };
    fill(at<double>(data_at), bytes, rank_);
    std::memset(local_.data(), 0, bytes);
    once(step);
    require(!leads_ || is_filled(local_.data(), bytes, partner_), "get");
    print("get", bytes, best_time(step));
  }

  void fetch_add() {
    std::uint64_t old = 0;
    const auto step = [&] {
      if (leads_) old = library_.fetch_add(counter_at, 3, partner_);
    };
    *at<std::uint64_t>(counter_at) = 40;
    once(step);
    require(leads_ ? old == 40 : *at<std::uint64_t>(counter_at) == 43, "fetch and add");
    print("fetch and add", 8, best_time(step));
  }

  void ping_pong() {
    std::uint64_t turn = 0;
    const auto step = [&] {
      ++turn;
      if (leads_) library_.put_signal(data_at, signal_at, turn, partner_);
      library_.wait_until(signal_at, turn);
      require(*at<std::uint64_t>(data_at) == turn, "put with signal");
      if (!leads_) library_.put_signal(data_at, signal_at, turn, partner_);
    };
    *at<std::uint64_t>(signal_at) = 0;
    once(step);
    print("put with signal, one way", 8, best_time(step) / 2);
  }

  /// The checks of the other cases depend on it.
  void barrier() {
    print("barrier", 0, best_time([&] { library_.barrier(); }));
  }

  void sum(Bytes bytes) {
    const auto step = [&] { library_.sum(data_at + longest_sum, data_at, bytes); };
    fill(at<double>(data_at), bytes, rank_);
    once(step);
    const double ranks = library_.size();
    const double* const sums = at<double>(data_at + longest_sum);
    for (Bytes i = 0; i < bytes / 8; ++i) {
      require(sums[i] == ranks * static_cast<double>(i) + ranks * (ranks + 1) / 2, "sum");
    }
    print("sum to all", bytes, best_time(step));
  }

  static void fill(double* values, Bytes bytes, int rank) { std::iota(values, values + bytes / 8, rank + 1.0); }

  static bool is_filled(const double* values, Bytes bytes, int rank) {
    double expected = rank;
    return std::all_of(values, values + bytes / 8, [&](double value) { return value == ++expected; });
  }

  static void require(bool is_right, const char* name) {
    if (!is_right) throw std::runtime_error(std::string(name) + " gives a wrong result");
  }

  template <class T>
  T* at(Bytes offset) {
    return reinterpret_cast<T*>(library_.data() + offset);
  }

  void once(const auto& step) {
    library_.barrier();
    step();
    library_.barrier();
  }

  /// The slowest rank's time for so many steps. The same on all ranks.
  double batch(const auto& step, std::int64_t steps) {
    library_.barrier();
    const auto start = std::chrono::steady_clock::now();
    for (std::int64_t i = 0; i < steps; ++i) step();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const std::span own(at<double>(own_time_at), library_.size());
    std::ranges::fill(own, 0);
    own[rank_] = taken.count();
    once([&] { library_.sum(times_at, own_time_at, static_cast<Bytes>(own.size_bytes())); });
    return std::ranges::max(std::span(at<double>(times_at), own.size()));
  }

  double best_time(const auto& step) {
    std::int64_t steps = 1;
    // Two tries, so that one interruption does not leave the batches short.
    while (batch(step, steps) < batch_seconds || batch(step, steps) < batch_seconds) steps *= 2;
    double best = batch(step, steps);
    for (int i = 1; i < batches; ++i) best = std::min(best, batch(step, steps));
    return best / static_cast<double>(steps);
  }

  void print(const char* name, Bytes bytes, double seconds) const {
    if (rank_ != 0) return;
    std::printf("{\"name\": \"%s\", \"bytes\": %lld, \"seconds\": %.4e}\n", name, static_cast<long long>(bytes),
                seconds);
  }

  L library_{data_at + longest_move};
  int rank_ = library_.rank();
  bool leads_ = rank_ < library_.size() / 2;
  int partner_ = (rank_ + library_.size() / 2) % library_.size();
  std::vector<double> local_ = std::vector<double>(longest_move / 8);
};

/// A program's `main`. A rank that fails leaves without its library's collective ending, so the launcher ends the job.
template <Library L>
int measure() {
  try {
    Loops<L> loops;
    loops.run();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "one-sided benchmark: %s\n", error.what());
    return 1;
  }
}

}  // namespace bench
