// Several arrays on one field, transformed by one call.
#include <gtest/gtest.h>

#include <sstream>

#include "api/harness/on_device.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/scoped_variable.hpp"
#include "api/harness/transforms.hpp"

namespace brickfield::test {
namespace {

using Lists = std::vector<std::vector<void*>>;
using Arrays = std::vector<Array>;

Lists lists_of(const Arrays& arrays) {
  Lists lists;
  for (const Array& array : arrays) lists.emplace_back(array.buffers().begin(), array.buffers().end());
  return lists;
}

/// Two arrays of two bricks on each rank, as a plan takes them in one form or another.
class SeveralArrays : public OnDevice {
 protected:
  static Field two_bricks() {
    const Index first = Index{5} * world().rank();
    return {{Index{5} * world().size(), 6},
            {{.lower = {first, 0}, .upper = {first + 2, 6}, .device = GetParam()},
             {.lower = {first + 2, 0}, .upper = {first + 5, 6}, .device = GetParam()}},
            world()};
  }

  /// All that `call` writes, given sources that differ in every array and brick.
  static std::vector<double> result_of(const Field& field,
                                       const std::function<void(const Arrays&, const Arrays&)>& call) {
    Random random(world().rank());
    Arrays sources;
    Arrays targets;
    for (int array = 0; array < 2; ++array) {
      sources.emplace_back(field, c128);
      targets.emplace_back(field, c128);
      for (const std::size_t brick : {0, 1}) {
        std::vector<std::complex<double>> values(field.bricks()[brick].size());
        for (std::complex<double>& value : values) value = random.gaussian();
        sources.back().write(brick, values.data());
      }
    }
    call(sources, targets);
    std::vector<double> result;
    for (const Array& target : targets) {
      for (const std::size_t brick : {0, 1}) {
        const std::size_t start = result.size();
        result.resize(start + target.bytes(brick) / sizeof(double));
        target.read(brick, &result[start]);
      }
    }
    return result;
  }
};

TEST_P(SeveralArrays, EachGetsItsOwnTransform) {
  expect_right({.input = pencils({20, 18, 15}), .type = f64, .arrays = 3});
  expect_right({.input = slabs({20, 18}), .output = slabs({20, 18}, 1), .type = c64, .in_place = true, .arrays = 9});
  expect_right({.input = slabs({4096}), .output = slabs({4096}), .type = c128, .arrays = 2});
}

TEST_P(SeveralArrays, InPlaceWithAnEmptyBrickOnOneSide) {
  const Field output = slabs({20, 18});
  const Field input({20, 18}, {output.bricks().front(), {.lower = {0, 0}, .upper = {0, 0}, .device = GetParam()}},
                    world());
  expect_right({.input = input, .output = output, .axes = {{1}}, .in_place = true, .arrays = 2});
}

TEST_P(SeveralArrays, InPlaceMayNotCrossOver) {
  const Field output({4, 6}, {{.lower = {0, 0}, .upper = {4, 6}, .strides = {1, 4}, .device = GetParam()}});
  const Plan plan = Fft{.input = local({4, 6}), .output = output, .in_place = true, .arrays = 2}.commit();
  const Array u(output, c128);
  const Array v(output, c128);
  expect_local_refusal("Plan::forward", {"of array 0", "of array 1", "its own result"}, [&] {
    plan.forward({u, v}, {v, u});
  });
}

TEST_P(SeveralArrays, ShareTheirTables) {
  const auto bytes = [&](int arrays) {
    const Description description = Fft{.input = local({10'007}), .arrays = arrays}.describe();
    return description.workspace.back().bytes -
           (description.external_workspace.empty() ? 0 : description.external_workspace.back().bytes);
  };
  EXPECT_EQ(bytes(256), bytes(1));
}

TEST_P(SeveralArrays, MayBePassedInEveryForm) {
  const Field field = two_bricks();
  const CheckedPlan checked({.input = field, .output = field, .arrays = 2});
  checked.check();  // With a vector of vectors.
  const Plan& plan = checked.plan();
  const std::vector<double> expected =
      result_of(field, [&](const Arrays& x, const Arrays& y) { plan.forward(lists_of(x), lists_of(y)); });
  const auto expect_same = [&](const char* form, const std::function<void(const Arrays&, const Arrays&)>& call) {
    EXPECT_EQ(result_of(field, call), expected) << form;
  };

  expect_same("a vector of Arrays", [&](const Arrays& x, const Arrays& y) { plan.forward(x, y); });
  expect_same("a list of Arrays", [&](const Arrays& x, const Arrays& y) { plan.forward({x[0], x[1]}, {y[0], y[1]}); });
  expect_same("a list of lists", [&](const Arrays& x, const Arrays& y) {
    plan.forward({{x[0].data(0), x[0].data(1)}, {x[1].data(0), x[1].data(1)}},
                 {{y[0].data(0), y[0].data(1)}, {y[1].data(0), y[1].data(1)}});
  });
  expect_same("a list of a vector and an Array", [&](const Arrays& x, const Arrays& y) {
    plan.forward({lists_of(x)[0], x[1]}, {y[0], lists_of(y)[1]});
  });
  expect_same("a flat list and a flat vector", [&](const Arrays& x, const Arrays& y) {
    plan.forward({x[0].data(0), x[0].data(1), x[1].data(0), x[1].data(1)},
                 std::vector{y[0].data(0), y[0].data(1), y[1].data(0), y[1].data(1)});
  });
  expect_same("vectors of pointers to constants", [&](const Arrays& x, const Arrays& y) {
    plan.forward(std::vector<std::vector<const void*>>{{x[0].data(0), x[0].data(1)}, {x[1].data(0), x[1].data(1)}}, y);
  });
}

/// The sums over each "transfer: send N bytes in M messages" of a plan's schedules.
struct Traffic {
  explicit Traffic(const Fft& fft) {
    std::istringstream words(fft.describe().text);
    for (std::string word; words >> word;) {
      if (word != "transfer:") continue;
      Index sent = 0;
      Index count = 0;
      words >> word >> sent >> word >> word >> count;
      bytes += sent;
      messages += count;
    }
  }

  Index bytes = 0;
  Index messages = 0;
};

TEST_P(SeveralArrays, ShareTheirMessages) {
  SKIP_ON_ONE_RANK();
  const ScopedVariable transport("BRICKFIELD_TRANSPORT", "messages");
  for (Fft fft : {Fft{.input = pencils({32, 30, 28}), .type = f64},
                  Fft{.input = two_bricks(), .output = slabs(two_bricks().shape(), 1)}}) {
    const Traffic one(fft);
    fft.arrays = 3;
    const Traffic three(fft);
    EXPECT_GT(one.messages, 0);
    EXPECT_EQ(three.messages, one.messages);
    EXPECT_GT(three.bytes, 2 * one.bytes);
  }
}

INSTANTIATE_ON_CPU_AND_GPU(SeveralArrays);

}  // namespace
}  // namespace brickfield::test
