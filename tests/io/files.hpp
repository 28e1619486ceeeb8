#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <string>
#include <vector>

#include "brickfield/error.hpp"
#include "io/reader.hpp"

namespace brickfield::io {

/// A test with an empty folder of its own.
class FileTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  std::string file_with(const std::string& bytes, const std::string& name = "array") const {
    std::ofstream{path(name), std::ios::binary} << bytes;
    return path(name);
  }

  std::ptrdiff_t entries() const { return std::distance(std::filesystem::directory_iterator{folder_}, {}); }

 private:
  std::string folder_ = testing::TempDir() + "brickfield-XXXXXX";
};

inline std::string contents(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
  return bytes;
}

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers, std::endian byte_order = std::endian::little) {
  std::string all;
  for (const Number number : numbers) {
    std::string one(reinterpret_cast<const char*>(&number), sizeof number);
    if (byte_order != std::endian::native) std::reverse(one.begin(), one.end());
    all += one;
  }
  return all;
}

inline std::string npy_file(const std::string& dictionary, const std::string& data = "", char version = 1) {
  const std::string length = bytes_of<std::uint32_t>({static_cast<std::uint32_t>(dictionary.size())});
  return std::string{"\x93NUMPY"} + version + '\0' + length.substr(0, version == 1 ? 2 : 4) + dictionary + data;
}

inline std::string dictionary(const std::string& descr, const std::string& shape, bool fortran = false) {
  return "{'descr': '" + descr + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape +
         ", }\n";
}

/// The whole array in C order, with complex elements as pairs.
inline std::vector<double> read_all(const Reader& reader) {
  const Header& header = reader.header();
  std::size_t count = header.element.complex ? 2 : 1;
  for (const Index extent : header.shape) count *= extent;
  std::vector<double> values(count);
  reader.read(
      {.lower = Indices(header.shape.size()), .upper = header.shape, .strides = packed_strides(header.shape, Order::c)},
      header.element.complex ? c128 : f64, values.data());
  return values;
}

inline testing::AssertionResult fails_with(const std::string& words, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (std::string{error.what()}.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

inline testing::AssertionResult is_refused(const std::string& path, const std::string& words) {
  return fails_with(words, [&] { const Reader reader{path}; });
}

}  // namespace brickfield::io
