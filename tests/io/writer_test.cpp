#include "io/writer.hpp"

#include "files.hpp"

namespace brickfield::io {
namespace {

using WriterTest = FileTest;

TEST_F(WriterTest, SeveralWritersFillOneFileInAnyOrder) {
  const std::string name = file_with("");
  const Writer right{File::open_to_write(name, name), {2, 3}, f32};
  const Writer left{File::open_to_write(name, name), {2, 3}, f32};
  right.write({.lower = {0, 1}, .upper = {2, 3}, .strides = {1, 2}}, std::vector<float>{2, 5, 3, 6}.data());
  left.write({.lower = {0, 0}, .upper = {2, 1}, .strides = {1, 1}, .offset = 1}, std::vector<float>{0, 1, 4}.data());
  left.write_header();

  const Reader reader{name};
  EXPECT_EQ(reader.header().shape, (Indices{2, 3}));
  EXPECT_EQ(reader.header().end(), std::filesystem::file_size(name));
  EXPECT_EQ(read_all(reader), (std::vector<double>{1, 2, 3, 4, 5, 6}));
}

TEST_F(WriterTest, ReportsAFullDiskUnderTheGivenName) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  const Writer writer{File::open_to_write("/dev/full", "out.npy"), {1}, f32};
  EXPECT_TRUE(fails_with("out.npy: cannot be written: No space left", [&] { writer.write_header(); }));
}

}  // namespace
}  // namespace brickfield::io
