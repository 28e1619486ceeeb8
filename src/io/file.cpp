#include "io/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "brickfield/error.hpp"

namespace brickfield::io {
namespace {

struct stat status_of(const File& file) {
  struct stat status = {};
  if (fstat(file.descriptor(), &status) != 0) fail_with_errno(file.name(), "cannot be examined");
  return status;
}

}  // namespace

void fail_with_errno(const std::string& name, std::string_view what) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(fmt::format("{}: {}: {}.", name, what, reason));
}

File::File(const std::string& path, std::string name, int flags, mode_t mode)
    : name_(std::move(name)), descriptor_(open(path.c_str(), flags | O_CLOEXEC, mode)) {
  if (descriptor_ < 0) fail_with_errno(name_, (flags & O_ACCMODE) == O_RDONLY ? "cannot be read" : "cannot be written");
}

File File::open_to_read(const std::string& path) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  File file{path, path, O_RDONLY | O_NONBLOCK, 0};
  if (!S_ISREG(status_of(file).st_mode)) throw Error(fmt::format("{}: is not a regular file.", path));
  return file;
}

File File::open_to_write(const std::string& path, const std::string& name) { return {path, name, O_WRONLY, 0}; }

File File::create(const std::string& path, const std::string& name, mode_t mode) {
  return {path, name, O_WRONLY | O_CREAT | O_EXCL, mode};
}

File::File(File&& other) noexcept : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

Index File::size() const { return status_of(*this).st_size; }

void File::read_at(Index offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_with_errno(name_, "cannot be read");
    if (count == 0) throw Error(fmt::format("{}: is cut off: it ends before byte {}.", name_, offset));
    bytes = bytes.subspan(count);
    offset += count;
  }
}

std::string File::read_at_most(Index offset, Index count) const {
  std::string text(std::clamp<Index>(size() - offset, 0, count), '\0');
  read_at(offset, std::as_writable_bytes(std::span{text}));
  return text;
}

void File::write_at(Index offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_with_errno(name_, "cannot be written");
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::sync() const {
  // EINVAL: this file system has nothing to synchronise.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail_with_errno(name_, "cannot be written");
}

}  // namespace brickfield::io
