#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>

#include "io/file.hpp"

namespace brickfield::io {

/// A temporary file that takes the place of `path` in one step, or is removed.
///
///     Replacement replacement{"out.npy"};
///     fill(replacement.temporary());
///     replacement.commit();
///
/// A symbolic link stays, and the file that it names is replaced. An existing file passes on its permissions, and its
/// owner and group as far as this process may give them.
class Replacement {
 public:
  /// Creates the temporary file, empty. Throws if `path` exists and is write-protected or not a regular file.
  explicit Replacement(const std::string& path);
  Replacement(const Replacement&) = delete;
  Replacement(Replacement&&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  Replacement& operator=(Replacement&&) = delete;
  ~Replacement();

  const std::filesystem::path& temporary() const { return temporary_; }

  void commit();

 private:
  std::optional<struct stat> existing_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  File file_;
  bool committed_ = false;
};

}  // namespace brickfield::io
