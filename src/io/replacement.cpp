#include "io/replacement.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "brickfield/error.hpp"

namespace brickfield::io {
namespace {

namespace fs = std::filesystem;

/// The status of the file that `path` leads to, if there is one. Throws if it must not be replaced.
std::optional<struct stat> replaceable_status(const std::string& path) {
  if (path.empty()) throw Error("the name of the output file is empty.");
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    fail_with_errno(path, "cannot be written");
  }
  if (!S_ISREG(status.st_mode)) throw Error(fmt::format("{}: is not a regular file, so it is not replaced.", path));
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) fail_with_errno(path, "cannot be written");
  return status;
}

/// Unlike `fs::canonical`, this follows a link to a file that does not exist yet. `stat` has ruled out a cycle.
fs::path follow_links(const std::string& name) {
  fs::path path = fs::absolute(name);
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

fs::path temporary_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".brickfield-{:08x}{:08x}.tmp", random(), random());
}

/// Only root may give a file away, but any member of a group may give it to the group.
bool pass_on_ownership(const struct stat& from, int descriptor) {
  return fchown(descriptor, from.st_uid, from.st_gid) == 0 ||
         fchown(descriptor, static_cast<uid_t>(-1), from.st_gid) == 0;
}

/// Makes a rename durable. Either name is a whole file, so a folder that cannot be synchronised is no error.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

Replacement::Replacement(const std::string& path)
    : existing_(replaceable_status(path)),
      target_(follow_links(path)),
      temporary_(temporary_beside(target_)),
      file_(File::create(temporary_, path, existing_ ? 0600 : 0666)) {}

Replacement::~Replacement() {
  if (!committed_) unlink(temporary_.c_str());
}

void Replacement::commit() {
  if (existing_) {
    // A group that had no rights to the old file gets no more than everyone else.
    mode_t mode = existing_->st_mode & 0777U;
    if (!pass_on_ownership(*existing_, file_.descriptor())) mode = (mode & 0707U) | ((mode & 07U) << 3U);
    fchmod(file_.descriptor(), mode);  // Some file systems have no permissions, and refuse.
  }
  file_.sync();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_with_errno(file_.name(), "cannot be replaced");
  committed_ = true;
  sync_folder(target_.parent_path());
}

}  // namespace brickfield::io
