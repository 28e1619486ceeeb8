#include "api/harness/world.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <optional>

#include "api/harness/note.hpp"

namespace brickfield::test {
namespace {

std::string current_test() {
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  return std::string(test->test_suite_name()) + "." + test->name();
}

class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed()) return;
    if (world().rank() != 0) {
      std::fprintf(stderr, "%s:%d: Failure on rank %d\n%s\n", result.file_name() != nullptr ? result.file_name() : "?",
                   result.line_number(), world().rank(), result.message());
    }
    if (result.fatally_failed() && world().size() > 1) {
      std::fflush(nullptr);
      std::_Exit(EXIT_FAILURE);  // The launcher then ends the other ranks.
    }
  }
};

/// Apart from `FailurePrinter`, because a listener that hears failures may not raise any.
class VerdictSharer : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& /*test*/) override { name_.emplace(current_test()); }

  void OnTestEnd(const testing::TestInfo& test) override {
    const std::vector<int> failed = world().all_gather<int>(test.result()->Failed() ? 1 : 0);
    for (int rank = 1; world().rank() == 0 && rank < world().size(); ++rank) {
      if (failed[rank] != 0) ADD_FAILURE() << "The test failed on rank " << rank << '.';
    }
    name_.reset();
  }

  std::optional<Note> name_;
};

}  // namespace

const Team& world() {
  static const Team team = Team::world();
  return team;
}

int run_tests(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  if (world().rank() != 0) {
    delete listeners.Release(listeners.default_result_printer());
    delete listeners.Release(listeners.default_xml_generator());
  }
  listeners.Append(new FailurePrinter);
  listeners.Append(new VerdictSharer);
  print_notes_on_crash_or_hang(world().rank());
  return RUN_ALL_TESTS();
}

}  // namespace brickfield::test
