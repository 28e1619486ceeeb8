#include "io/replacement.hpp"

#include <unistd.h>

#include "files.hpp"

namespace brickfield::io {
namespace {

namespace fs = std::filesystem;
using ReplacementTest = FileTest;

void replace_with(const std::string& text, const std::string& path) {
  Replacement replacement{path};
  std::ofstream{replacement.temporary()} << text;
  replacement.commit();
}

TEST_F(ReplacementTest, NothingChangesWithoutACommit) {
  const std::string name = file_with("old");
  {
    const Replacement replacement{name};
    std::ofstream{replacement.temporary()} << "new";
    EXPECT_EQ(entries(), 2);
  }
  EXPECT_EQ(contents(name), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(ReplacementTest, AnExistingFileKeepsItsPermissions) {
  const std::string name = file_with("old");
  fs::permissions(name, fs::perms{0664});
  replace_with("new", name);
  EXPECT_EQ(contents(name), "new");
  EXPECT_EQ(fs::status(name).permissions(), fs::perms{0664});
  EXPECT_EQ(entries(), 1);
}

TEST_F(ReplacementTest, AnExistingFileKeepsItsOwner) {
  const std::string name = file_with("old");
  if (chown(name.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "only root can give a file away";
  replace_with("new", name);
  struct stat status = {};
  ASSERT_EQ(stat(name.c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, 1234);
  EXPECT_EQ(status.st_gid, 5678);
}

TEST_F(ReplacementTest, ANewFileFollowsTheUmaskAndMayHaveTheLongestName) {
  const std::string name = path(std::string(255, 'n'));
  const mode_t before = umask(027);
  replace_with("new", name);
  umask(before);
  EXPECT_EQ(fs::status(name).permissions(), fs::perms{0640});
}

TEST_F(ReplacementTest, LinksStayWhetherOrNotTheirTargetExists) {
  fs::create_directory(path("inner"));
  fs::create_symlink("inner/second", path("first"));
  fs::create_symlink("../target", path("inner/second"));
  for (const char* text : {"created", "replaced"}) {
    replace_with(text, path("first"));
    EXPECT_EQ(contents(path("target")), text);
    EXPECT_TRUE(fs::is_symlink(path("first")) && fs::is_symlink(path("inner/second")));
  }
}

TEST_F(ReplacementTest, RefusesWhatItCannotOrMustNotReplace) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  fs::create_symlink("pipe", path("link"));
  fs::create_symlink("cycle", path("cycle"));
  EXPECT_TRUE(fails_with("not a regular file", [&] { replace_with("new", path("pipe")); }));
  EXPECT_TRUE(fails_with("not a regular file", [&] { replace_with("new", path("link")); }));
  EXPECT_TRUE(fails_with("not a regular file", [&] { replace_with("new", path(".")); }));
  EXPECT_TRUE(fails_with("cycle: cannot be written", [&] { replace_with("new", path("cycle")); }));
  EXPECT_TRUE(fails_with("absent/out: cannot be written: No such", [&] { replace_with("new", path("absent/out")); }));
  EXPECT_TRUE(fails_with("is empty", [&] { replace_with("new", ""); }));
  EXPECT_TRUE(fs::is_fifo(path("pipe")));
  EXPECT_EQ(entries(), 3);
}

}  // namespace
}  // namespace brickfield::io
