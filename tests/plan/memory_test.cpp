// The workspace that schedules state, at users' sizes.
#include <gtest/gtest.h>

#include <algorithm>

#include "api/harness/note.hpp"
#include "plan/harness/planned_fft.hpp"
#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

const std::vector<Indices> volumes{{64, 64, 64},    {256, 256, 256}, {1024, 1024, 1024},
                                   {250, 250, 250}, {257, 257, 257}, {512, 256, 144},
                                   {180, 90, 288},  {462, 478, 250}, {84, 75, 52}};

Index workspace_of(const Schedule& schedule) {
  Index total = 0;
  for (const auto& [buffer, bytes] : schedule.workspace) total += bytes;
  return total;
}

/// The largest workspace of a rank, in which both directions take turns, over the largest brick.
double copies_of_local_data(const PlannedFft& fft) {
  Index workspace = 0;
  Index local = 0;
  for (const auto& [rank, forward] : fft.legs[0].schedules) {
    Schedule both = forward;
    for (const auto& [buffer, bytes] : fft.legs[1].schedules.at(rank).workspace) both.reserve(buffer, bytes);
    workspace = std::max(workspace, workspace_of(both));
    for (const Leg& leg : fft.legs) {
      local = std::max(local, buffer_length(leg.source.tiling.bricks[rank].at(0)) * size_of(leg.source.type));
    }
  }
  return static_cast<double>(workspace) / static_cast<double>(local);
}

/// Calls `check` for planes and volumes of each type, whole on the host and on a GPU.
template <class Check>
void for_each_single_device_case(const Check& check) {
  std::vector<Indices> shapes = volumes;
  shapes.insert(shapes.end(), {{2048, 2048}, {8192, 8192}, {1500, 3001}, {40, 32, 24, 20}, {64, 1 << 20}});
  for (const Indices& shape : shapes) {
    for (const Device device : {host, gpu()}) {
      for (const Type type : {f32, f64, c64, c128}) {
        const Note note(to_string(shape) + " " + name_of(type) + (device.is_gpu() ? " on a GPU" : " on the host"));
        check(FftCase{.input = whole(shape, device), .type = type});
      }
    }
  }
}

TEST(Workspace, NoneForAnOutOfPlaceC2cOrR2cOnOneDevice) {
  for_each_single_device_case([](const FftCase& fft) {
    for (const Leg& leg : PlannedFft({fft}).legs) {
      if (!is_complex(leg.target.type)) continue;
      EXPECT_EQ(workspace_of(leg.schedules.at(0)), 0) << text(leg);
    }
  });
}

TEST(Workspace, OneCopyAtMostInPlaceOrForC2r) {
  for_each_single_device_case([](FftCase fft) {
    for (const bool in_place : {false, true}) {
      fft.in_place = in_place;
      EXPECT_LE(copies_of_local_data(PlannedFft({fft})), 1.001) << (in_place ? "in place" : "out of place");
    }
  });
}

/// With the output left to the planner, and in the same grid as the input.
void expect_copies_at_most(double limit, const Indices& counts) {
  const int ranks = static_cast<int>(volume(counts));
  for (const Indices& shape : volumes) {
    for (const Type type : {f64, c64}) {
      const Note note(to_string(shape) + " " + name_of(type) + " in a grid of " + to_string(counts));
      Scenario scenario{{.input = grid(shape, counts), .type = type}, nodes_of(ranks, ranks)};
      EXPECT_LE(copies_of_local_data(PlannedFft(scenario)), limit) << "to the chosen output";
      scenario.fft.output = grid(spectrum_shape(shape, {2}, type), counts);
      EXPECT_LE(copies_of_local_data(PlannedFft(scenario)), limit) << "to the same grid";
    }
  }
}

TEST(Workspace, SlabsOnOneNode) {
  for (const Index ranks : {2, 3, 16}) expect_copies_at_most(1.1, {ranks, 1, 1});
}

TEST(Workspace, PencilsAndBricksOnOneNode) {
  expect_copies_at_most(2.1, {4, 4, 1});
  expect_copies_at_most(2.1, {2, 2, 2});
}

}  // namespace
}  // namespace brickfield::test
