#pragma once

#include <concepts>
#include <cstdint>

namespace bench {

using Bytes = std::int64_t;

/// A library with memory of one size on each rank, aligned to 64 bytes. Offsets count bytes from its start.
template <class L>
concept Library = std::constructible_from<L, Bytes> &&
    requires(L library, void* local, Bytes offset, Bytes bytes, std::uint64_t value, int rank) {
  { library.rank() } -> std::same_as<int>;
  { library.size() } -> std::same_as<int>;
  { library.data() } -> std::same_as<char*>;
  // The data has arrived when these two return.
  library.put(offset, local, bytes, rank);
  library.get(local, offset, bytes, rank);
  { library.fetch_add(offset, value, rank) } -> std::same_as<std::uint64_t>;
  // Puts `value`, and then sets the signal at the second offset to it.
  library.put_signal(offset, offset, value, rank);
  library.wait_until(offset, value);
  library.barrier();
  // Sums the doubles of all ranks, from the second offset to the first.
  library.sum(offset, offset, bytes);
};

/// The most bytes that a sum is given.
inline constexpr Bytes longest_sum = Bytes{8} << 20;

}  // namespace bench
