#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "brickfield/type.hpp"

namespace brickfield::io {

/// Throws an `Error` that reads "<name>: <what>: <the system's words for errno>."
[[noreturn]] void fail_with_errno(const std::string& name, std::string_view what);

/// An open regular file, read and written at explicit offsets, so that processes can share it.
///
/// Every failure is an `Error` that begins with `name`, which for a temporary file is not its path.
class File {
 public:
  static File open_to_read(const std::string& path);

  /// Opens an existing file and keeps its contents.
  static File open_to_write(const std::string& path, const std::string& name);

  /// Fails if the path exists.
  static File create(const std::string& path, const std::string& name, mode_t mode);

  File(File&& other) noexcept;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  File& operator=(File&&) = delete;
  ~File();

  const std::string& name() const { return name_; }
  int descriptor() const { return descriptor_; }
  Index size() const;

  /// Fills all of `bytes`, or throws.
  void read_at(Index offset, std::span<std::byte> bytes) const;

  /// Up to `count` bytes: fewer if the file ends first.
  std::string read_at_most(Index offset, Index count) const;

  void write_at(Index offset, std::span<const std::byte> bytes) const;

  /// Returns once all that was written is on the disk.
  void sync() const;

 private:
  File(const std::string& path, std::string name, int flags, mode_t mode);

  std::string name_;
  int descriptor_;
};

}  // namespace brickfield::io
