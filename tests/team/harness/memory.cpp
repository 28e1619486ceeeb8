#include "team/harness/memory.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "team/harness/back_end.hpp"
#include "team/harness/gpu_runtime.hpp"

namespace brickfield::test {

Bytes draw_bytes(Random& random, Index count) {
  Bytes bytes(count + 8);
  for (Index at = 0; at < count; at += 8) set_value(bytes, at, random.bits());
  bytes.resize(count);
  return bytes;
}

Bytes draw_bytes(Seed seed, Index count) {
  Random random(seed);
  return draw_bytes(random, count);
}

void paste(Bytes& to, Index to_offset, const Bytes& from, Index from_offset, Index count) {
  std::copy_n(from.begin() + from_offset, count, to.begin() + to_offset);
}

void expect_same(const Bytes& actual, const Bytes& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  if (actual == expected) return;
  const auto [is, should] = std::ranges::mismatch(actual, expected);
  FAIL() << "Byte " << is - actual.begin() << " of " << actual.size() << " is " << int{*is} << " and not "
         << int{*should} << '.';
}

void copy_bytes(void* to, const void* from, Index count, Device device) {
  if (count == 0) return;
  if (device.is_gpu()) return gpu_runtime().copy(to, from, count);
  std::memcpy(to, from, count);
}

Area::Area(const Bytes& contents, Device where)
    : bytes(std::ssize(contents)),
      device(where),
      owned_(where == host ? std::shared_ptr<void>(std::malloc(bytes + 1), std::free)
                           : gpu_runtime().allocate(bytes + 1, where)) {
  data = static_cast<char*>(owned_.get());
  write(contents);
}

Bytes Area::read() const {
  Bytes contents(bytes);
  copy_bytes(contents.data(), data, bytes, device);
  return contents;
}

void Area::write(const Bytes& contents) const { copy_bytes(data, contents.data(), std::ssize(contents), device); }

Symmetric symmetric_with(const Team& team, const Bytes& contents, Device device) {
  Symmetric memory(team, std::ssize(contents), device);
  for (int rank = 0; rank < team.size(); ++rank) {
    EXPECT_EQ(memory.peer(rank) != nullptr, memory.bytes(rank) > 0 && should_be_direct(team.rank(), rank))
        << "Rank " << team.rank() << " has the wrong back end for rank " << rank << '.';
  }
  Area(memory).write(contents);
  team.barrier();
  return memory;
}

}  // namespace brickfield::test
