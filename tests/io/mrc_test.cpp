#include "files.hpp"

namespace brickfield::io {
namespace {

using Mrc = FileTest;

constexpr std::array byte_orders{std::endian::little, std::endian::big};

struct Map {
  std::endian byte_order = std::endian::little;
  std::int32_t mode = 0;
  std::vector<std::int32_t> columns_rows_sections{2, 1, 1};
  std::vector<std::int32_t> axis_map{1, 2, 3};
  std::int32_t extended_bytes = 0;
  std::string tag_and_stamp = "MAP ";
  std::string data = "ab";

  std::string bytes() const {
    std::string header(1024 + std::max(extended_bytes, 0), '\0');
    header.replace(0, 12, bytes_of(columns_rows_sections, byte_order));
    header.replace(12, 4, bytes_of<std::int32_t>({mode}, byte_order));
    header.replace(64, 12, bytes_of(axis_map, byte_order));
    header.replace(92, 4, bytes_of<std::int32_t>({extended_bytes}, byte_order));
    header.replace(208, tag_and_stamp.size(), tag_and_stamp);
    return header + data;
  }
};

TEST_F(Mrc, ReadsEveryModeInBothByteOrders) {
  for (const std::endian order : byte_orders) {
    const auto values = [&](std::int32_t mode, const std::string& data) {
      return read_all(Reader{file_with(Map{.byte_order = order, .mode = mode, .data = data}.bytes())});
    };
    EXPECT_EQ(values(0, bytes_of<std::int8_t>({-128, 5}, order)), (std::vector<double>{-128, 5}));
    EXPECT_EQ(values(1, bytes_of<std::int16_t>({-300, 5}, order)), (std::vector<double>{-300, 5}));
    EXPECT_EQ(values(2, bytes_of<float>({-0.5, 5}, order)), (std::vector<double>{-0.5, 5}));
    EXPECT_EQ(values(3, bytes_of<std::int16_t>({1, -2, 3, 4}, order)), (std::vector<double>{1, -2, 3, 4}));
    EXPECT_EQ(values(4, bytes_of<float>({1, -2, 3, 4}, order)), (std::vector<double>{1, -2, 3, 4}));
    EXPECT_EQ(values(6, bytes_of<std::uint16_t>({65000, 5}, order)), (std::vector<double>{65000, 5}));
    EXPECT_EQ(values(12, bytes_of<std::uint16_t>({0x3c00, 0xc100}, order)), (std::vector<double>{1, -2.5}));
  }
}

TEST_F(Mrc, ShapeIsAsStoredWhateverTheAxisMap) {
  const Map map{.columns_rows_sections = {4, 3, 2}, .axis_map = {3, 1, 2}, .data = std::string(24, 'x')};
  EXPECT_EQ(Reader{file_with(map.bytes())}.header().shape, (Indices{2, 3, 4}));
}

TEST_F(Mrc, SkipsALargeExtendedHeaderAndIgnoresTrailingBytes) {
  for (const std::endian order : byte_orders) {
    const Reader reader{file_with(Map{.byte_order = order, .extended_bytes = 1000001, .data = "abc"}.bytes())};
    EXPECT_EQ(read_all(reader), (std::vector<double>{'a', 'b'}));
  }
}

// Mode 0 and these extents are valid in either byte order, so only the file's size can tell.
TEST_F(Mrc, FindsTheByteOrderWhateverTheStampSays) {
  for (const std::endian order : byte_orders) {
    for (const char* tag_and_stamp : {"MAP DD", "MAP \x11\x11", "MAP ", ""}) {
      const Map map{.byte_order = order,
                    .columns_rows_sections = {256, 2, 1},
                    .tag_and_stamp = tag_and_stamp,
                    .data = std::string(512, 'x')};
      EXPECT_EQ(Reader{file_with(map.bytes())}.header().shape, (Indices{1, 2, 256}));
    }
  }
}

TEST_F(Mrc, WithoutTheTagNeedsAnAxisMapOrTheExactSize) {
  EXPECT_NO_THROW(Reader{file_with(Map{.tag_and_stamp = "", .data = "abc"}.bytes())});
  EXPECT_NO_THROW(Reader{file_with(Map{.axis_map = {0, 0, 0}, .tag_and_stamp = ""}.bytes())});
  EXPECT_TRUE(is_refused(file_with(Map{.axis_map = {0, 0, 0}, .tag_and_stamp = "", .data = "abc"}.bytes()), "neither"));
}

TEST_F(Mrc, SaysWhatIsWrong) {
  for (const std::endian order : byte_orders) {
    const auto refused = [&](Map map, const std::string& words) {
      map.byte_order = order;
      return is_refused(file_with(map.bytes()), words);
    };
    EXPECT_TRUE(refused({.data = "a"}, "cut off: shape (1, 1, 2) needs 1026 bytes, but the file has 1025"));
    EXPECT_TRUE(refused({.tag_and_stamp = "", .data = "a"}, "cut off"));
    EXPECT_TRUE(refused({.mode = 101}, "mode 101"));
    EXPECT_TRUE(refused({.mode = 2, .columns_rows_sections = {2, 0, 1}}, "0 rows"));
    EXPECT_TRUE(refused({.mode = 2, .extended_bytes = -4}, "-4 extended bytes"));
    EXPECT_TRUE(refused({.mode = 2, .columns_rows_sections = {INT32_MAX, INT32_MAX, INT32_MAX}}, "impossibly large"));
  }
  EXPECT_TRUE(is_refused(file_with(Map{}.bytes().substr(0, 500)), "cut off inside its MRC header"));
}

}  // namespace
}  // namespace brickfield::io
