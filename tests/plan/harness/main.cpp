#include <gtest/gtest.h>

#include "api/harness/note.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  brickfield::test::print_notes_on_crash_or_hang(0);
  return RUN_ALL_TESTS();
}
