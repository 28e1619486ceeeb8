#include <sys/stat.h>

#include <numeric>

#include "files.hpp"

namespace brickfield::io {
namespace {

class ReaderTest : public FileTest {
 protected:
  /// An array whose elements count up in the file.
  std::string counting_file(Index rows, Index columns, bool fortran) const {
    std::vector<std::int32_t> values(rows * columns);
    std::iota(values.begin(), values.end(), 0);
    return file_with(npy_file(dictionary("<i4", to_tuple({rows, columns}), fortran), bytes_of(values)));
  }
};

// The file takes several reads, and the bricks leave gaps of less and of more than a page between their rows.
TEST_F(ReaderTest, ReadsAnyBrickAndLeavesTheRestOfTheBuffer) {
  constexpr Index rows = 150;
  constexpr Index columns = 2000;
  constexpr double untouched = -1;
  const std::vector<Brick> bricks{
      {.lower = {0, 0}, .upper = {150, 2000}, .strides = {2000, 1}, .offset = 0},
      {.lower = {0, 0}, .upper = {150, 2000}, .strides = {1, 150}, .offset = 0},
      {.lower = {3, 10}, .upper = {140, 1990}, .strides = {1980, 1}, .offset = 5},
      {.lower = {3, 700}, .upper = {140, 703}, .strides = {-3, 1}, .offset = 600},
      {.lower = {100, 1500}, .upper = {200, 2100}, .strides = {600, 1}, .offset = 0},
      {.lower = {150, 0}, .upper = {160, 10}, .strides = {10, 1}, .offset = 0},
  };
  for (const bool fortran : {false, true}) {
    const Reader reader{counting_file(rows, columns, fortran)};
    for (const Brick& brick : bricks) {
      std::vector<double> expected(rows * columns, untouched);
      for (Index i = brick.lower[0]; i < std::min(brick.upper[0], rows); ++i) {
        for (Index j = brick.lower[1]; j < std::min(brick.upper[1], columns); ++j) {
          const Index at =
              *brick.offset + (i - brick.lower[0]) * brick.strides[0] + (j - brick.lower[1]) * brick.strides[1];
          expected[at] = static_cast<double>(fortran ? i + j * rows : i * columns + j);
        }
      }
      std::vector<double> buffer(rows * columns, untouched);
      reader.read(brick, f64, buffer.data());
      EXPECT_TRUE(buffer == expected) << to_tuple(brick.lower) << " to " << to_tuple(brick.upper) << ", " << fortran;
    }
  }
}

TEST_F(ReaderTest, ReadsBeyondFourGigabytes) {
  constexpr Index length = Index{5} << 30;
  const std::string name = file_with(npy_file(dictionary("|i1", to_tuple({length}))));
  std::filesystem::resize_file(name, std::filesystem::file_size(name) + length - 1);  // A hole takes no space.
  std::ofstream{name, std::ios::app} << 'a';
  std::vector<double> values(2, -1);
  Reader{name}.read({.lower = {length - 2}, .upper = {length}, .strides = {1}}, f64, values.data());
  EXPECT_EQ(values, (std::vector<double>{0, 'a'}));
}

TEST_F(ReaderTest, NoticesAFileThatShrinksAfterOpening) {
  const std::string name = counting_file(10, 10, false);
  const Reader reader{name};
  std::filesystem::resize_file(name, 200);
  EXPECT_TRUE(fails_with("cut off", [&] { read_all(reader); }));
}

TEST_F(ReaderTest, NamesWhatAForeignFileIs) {
  EXPECT_TRUE(is_refused(path("absent"), "absent: cannot be read: No such file"));
  EXPECT_TRUE(is_refused(file_with(""), "is empty"));
  EXPECT_TRUE(is_refused(file_with("\x1f\x8b\x08"), "gzip"));
  EXPECT_TRUE(is_refused(file_with("PK\x03\x04"), ".npz"));
  EXPECT_TRUE(is_refused(file_with(std::string(5000, 'x')), "neither"));
  EXPECT_TRUE(is_refused(file_with(std::string(5000, '\0')), "neither"));
  EXPECT_TRUE(is_refused(path("."), "not a regular file"));
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  EXPECT_TRUE(is_refused(path("pipe"), "not a regular file"));
}

}  // namespace
}  // namespace brickfield::io
