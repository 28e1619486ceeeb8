#pragma once

#include <gtest/gtest.h>

#include <string>

namespace brickfield::test {

/// Says which case is running. While it lives, its text goes with every failure, exception, crash and hang.
class Note {
 public:
  explicit Note(const std::string& text);
  Note(const Note&) = delete;
  Note& operator=(const Note&) = delete;
  ~Note();

 private:
  testing::ScopedTrace trace_;
  std::size_t outer_length_ = 0;
  int exceptions_ = std::uncaught_exceptions();
};

/// From now on the process prints this thread's notes when it crashes, and prints them and dies when no note has begun
/// for two minutes.
void print_notes_on_crash_or_hang(int rank);

}  // namespace brickfield::test
