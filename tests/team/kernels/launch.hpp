#pragma once

#include "brickfield/kernel_handle.hpp"

// The test kernels, as host code sees them. They keep all their data in symmetric memory, which a network can read.
namespace brickfield::test {

/// Where things lie in each rank's part. The first two words are signals.
struct Map {
  static constexpr int rounds = 4;
  static constexpr long long slot = 4160;
  /// A slot for each round.
  static constexpr long long outbox = 64;
  static constexpr long long log = outbox + rounds * slot;
  static constexpr long long inbox = log + rounds * slot;
  static constexpr long long bytes = inbox + 2 * slot;
};

enum class Program {
  /// In each round, puts `bytes` of the outbox into the next rank's inbox with a signal, and logs its own inbox.
  ring,
  /// In round `r`, gets `bytes` of the outbox of the rank `r` places further on into the log.
  gets,
  /// In each round, puts `bytes` of the outbox into its lane of every rank's inbox, and logs all lanes after a barrier.
  barriers,
};

struct Launch {
  Program program;
  bool by_block;
  long long bytes;
  /// Added to the offsets of puts and gets.
  long long skew;
};

void queue_program(const Launch& launch, KernelHandle handle, void* stream);

/// Writes integers from the start of `from`'s part: its rank and size, then what its ranks from -1 to its size are in
/// `to`.
void queue_translations(KernelHandle from, KernelHandle to, void* stream);

}  // namespace brickfield::test
