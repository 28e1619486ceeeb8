// Sizes and positions beyond 32 bits, without the memory that they stand for.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include "brickfield/brickfield.hpp"
#include "support/buffer.hpp"
#include "support/reference.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

TEST(LargeIndices, ABrickCountsThem) {
  const Brick brick = Field::whole({4096, 2048, 1024}).bricks().front();
  EXPECT_EQ(brick.size(), Index{1} << 33);
  EXPECT_EQ(brick.buffer_size(), Index{1} << 33);
  EXPECT_EQ(brick.position({4095, 0, 7}), (Index{4095} << 21) + 7);
}

TEST(LargeIndices, DescribingNeedsNoMemory) {
  const Description description = Fft{.input = Field::whole({32768, 32768, 32768}), .type = f64}.describe();
  EXPECT_EQ(description.output.bricks().front().size(), Index{32768} * 32768 * 16385);
}

TEST(LargeIndices, TheNormalisationIsExact) {
  const Fft fft{.input = Field::whole({1296, 1296, 1296}), .type = c64};
  for (const Workspace& workspace : fft.describe().workspace) ASSERT_LT(workspace.bytes, Index{1} << 30);
  EXPECT_EQ(fft.commit().normalisation(), 2'176'782'336.0);
}

/// Three rows of 16 elements, more than 2^32 elements apart. Touching any page between them is a crash.
class DistantRows {
 public:
  static constexpr Index distance = (Index{1} << 32) + (Index{1} << 16);

  DistantRows() : base_(mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    for (Index row = 0; row < 3; ++row) {
      if (base_ == MAP_FAILED || mprotect(at(row), row_bytes, PROT_READ | PROT_WRITE) != 0) {
        throw std::runtime_error("The address space could not be reserved.");
      }
    }
  }
  DistantRows(const DistantRows&) = delete;
  DistantRows& operator=(const DistantRows&) = delete;
  ~DistantRows() { munmap(base_, bytes); }

  void* at(Index row) const { return static_cast<std::byte*>(base_) + row * distance * size_of(c64); }

 private:
  static constexpr Index row_bytes = 16 * size_of(c64);
  static constexpr Index bytes = 2 * distance * size_of(c64) + row_bytes;
  void* base_;
};

TEST(LargeIndices, StridesReachThem) {
  const Indices shape{3, 16};
  const Field field(shape, {{.lower = {0, 0}, .upper = shape, .strides = {DistantRows::distance, 1}}});
  Random random(1);
  const Sample sample = draw_sample(random, shape, {0, 1}, c64, Direction::forward);
  const DistantRows source;
  const DistantRows target;
  for (Index i = 0; i < 48; ++i) store(source.at(i / 16), c64, i % 16, sample.source[i]);

  Fft{.input = field, .output = field, .type = c64}.commit().forward(source.at(0), target.at(0));

  Values actual(48);
  for (Index i = 0; i < 48; ++i) actual[i] = load(target.at(i / 16), c64, i % 16);
  EXPECT_LE(relative_error(actual, sample.expected), error_bound(c64, 48));
}

}  // namespace
}  // namespace brickfield::test
