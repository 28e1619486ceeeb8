#include "gpu/disk_cache.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "brickfield/error.hpp"

namespace brickfield::test {
namespace {

namespace fs = std::filesystem;
using gpu_kernel::cached_on_disk;

/// Bytes of every value, zeros included, that depend on the key.
std::string value_of(const std::string& key) {
  std::string value(100'000, '\0');
  for (std::size_t i = 0; i < value.size(); ++i) value[i] = static_cast<char>(i * key[i % key.size()]);
  return value;
}

/// Runs `work` in a new process, which succeeds if it returns true.
template <class Work>
pid_t start(const Work& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  return child;
}

bool succeeds(pid_t child) {
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// All of the variables that name the cache's folder lead into a temporary one.
class DiskCache : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = fs::temp_directory_path() / "brickfield-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    root_ = name;
    for (const char* variable : variables) {
      if (const char* value = std::getenv(variable)) earlier_.emplace_back(variable, value);
      setenv(variable, (root_ / variable).c_str(), 1);
    }
  }

  void TearDown() override {
    for (const char* variable : variables) unsetenv(variable);
    for (const auto& [variable, value] : earlier_) setenv(variable, value.c_str(), 1);
    fs::remove_all(root_);
  }

  /// Expects the right value, and says whether it came from the disk.
  static bool hits(const std::string& key) {
    bool made = false;
    const std::string value = cached_on_disk(key, [&] {
      made = true;
      return value_of(key);
    });
    EXPECT_TRUE(value == value_of(key)) << "The value of " << key << " is wrong.";
    return !made;
  }

  std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root_)) {
      if (entry.is_regular_file()) found.push_back(entry.path());
    }
    return found;
  }

  static constexpr std::array variables{"BRICKFIELD_CACHE", "XDG_CACHE_HOME", "HOME"};
  fs::path root_;

 private:
  std::vector<std::pair<const char*, std::string>> earlier_;
};

TEST_F(DiskCache, MissesOnceForEachKey) {
  EXPECT_FALSE(hits("one"));
  EXPECT_FALSE(hits("two"));
  EXPECT_TRUE(hits("one"));
  EXPECT_TRUE(hits("two"));
}

TEST_F(DiskCache, TakesTheFirstFolderThatIsNamed) {
  for (const fs::path folder : {"BRICKFIELD_CACHE", "XDG_CACHE_HOME/brickfield", "HOME/.cache/brickfield"}) {
    EXPECT_FALSE(hits("key"));
    EXPECT_FALSE(fs::is_empty(root_ / folder));
    unsetenv(folder.begin()->c_str());
  }
  EXPECT_FALSE(hits("key"));
  EXPECT_EQ(files().size(), 3U);
}

TEST_F(DiskCache, ReplacesACutOffFile) {
  hits("key");
  const fs::path file = files().at(0);
  for (const std::uintmax_t size :
       {fs::file_size(file) - 1, std::uintmax_t{19}, std::uintmax_t{2}, std::uintmax_t{0}}) {
    fs::resize_file(file, size);
    EXPECT_FALSE(hits("key")) << size;
    EXPECT_TRUE(hits("key")) << size;
  }
}

TEST_F(DiskCache, ReplacesACorruptFile) {
  hits("key");
  for (const int at : {0, 10, 50'000}) {
    std::fstream file(files().at(0), std::ios::in | std::ios::out | std::ios::binary);
    const int byte = file.seekg(at).get();
    file.seekp(at).put(static_cast<char>(byte ^ 1)).flush();
    EXPECT_FALSE(hits("key")) << at;
    EXPECT_TRUE(hits("key")) << at;
  }
}

TEST_F(DiskCache, IgnoresTheContentsOfAnotherKeysFile) {
  hits("one");
  const fs::path first = files().at(0);
  fs::rename(first, root_ / "aside");
  hits("two");
  for (const fs::path& file : files()) {
    if (file != root_ / "aside") fs::copy_file(root_ / "aside", file, fs::copy_options::overwrite_existing);
  }
  EXPECT_FALSE(hits("two"));
}

TEST_F(DiskCache, WorksWithAFolderThatCannotBeWritten) {
  // A file in the folder's place stops root too, as permissions would not.
  std::ofstream(root_ / "BRICKFIELD_CACHE") << "in the way";
  EXPECT_FALSE(hits("key"));
  EXPECT_FALSE(hits("key"));
}

TEST_F(DiskCache, LeavesNothingOnAFullDisk) {
  EXPECT_TRUE(succeeds(start([] {
    const rlimit room{1000, 1000};
    std::signal(SIGXFSZ, SIG_IGN);
    return setrlimit(RLIMIT_FSIZE, &room) == 0 && !hits("key") && !HasFailure();
  })));
  EXPECT_TRUE(files().empty());
}

TEST_F(DiskCache, StoresNothingIfMakingTheValueFails) {
  EXPECT_THROW(cached_on_disk("key", []() -> std::string { throw Error("It does not compile."); }), Error);
  EXPECT_FALSE(hits("key"));
}

TEST_F(DiskCache, ServesSixteenProcessesAtOnce) {
  constexpr std::size_t keys = 20;
  std::array<int, 2> gate{};
  ASSERT_EQ(pipe(gate.data()), 0);
  std::array<pid_t, 16> children{};
  for (pid_t& child : children) {
    child = start([&] {
      char byte = 0;
      if (close(gate[1]) != 0 || read(gate[0], &byte, 1) != 0) return false;
      for (std::size_t key = 0; key < keys; ++key) hits(std::to_string(key));
      return !HasFailure();
    });
  }
  for (const int end : gate) close(end);
  for (const pid_t child : children) EXPECT_TRUE(succeeds(child));
  EXPECT_EQ(files().size(), keys);
  for (std::size_t key = 0; key < keys; ++key) EXPECT_TRUE(hits(std::to_string(key)));
}

}  // namespace
}  // namespace brickfield::test
