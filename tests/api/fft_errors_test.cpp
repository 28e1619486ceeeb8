// A transform that is wrong on one rank gives all ranks the same explanation.
#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "api/harness/refusals.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

Field slabs(const Indices& shape = {14, 18}) { return Field::slabs(shape, world()); }

void expect_refused(const Fft& fft, const std::vector<std::string>& facts) {
  expect_refusal("Fft", facts, [&] { fft.describe(); });
  expect_refusal("Fft", facts, [&] { fft.commit(); });
}

/// Spoils a legal transform on the last rank alone.
void expect_refused_if(const std::function<void(Fft&)>& spoil, const std::vector<std::string>& facts) {
  Fft fft{.input = slabs(), .type = f64, .axes = {{0, 1}}};
  if (on_last_rank()) spoil(fft);
  expect_refused(fft, facts);
}

TEST(FftErrors, AnAxisThatIsNotThere) {
  expect_refused({.input = slabs(), .axes = {{0, 2}}}, {"2"});
  expect_refused({.input = slabs(), .axes = {{-3}}}, {"-3"});
  expect_refused_if([](Fft& fft) { fft.axes = {{0, 9}}; }, {"9"});
}

TEST(FftErrors, AnAxisListedTwice) {
  expect_refused({.input = slabs(), .axes = {{1, 1}}}, {"axis 1"});
  expect_refused({.input = slabs(), .axes = {{1, -1}}}, {"axis 1"});
}

TEST(FftErrors, ARealTransformWithNoAxisToHalve) {
  expect_refused({.input = slabs(), .type = f64, .axes = std::vector<int>{}}, {});
}

TEST(FftErrors, AnOutputOfTheWrongShape) {
  expect_refused({.input = slabs(), .output = slabs({14, 19})}, {"19", "18"});
  expect_refused({.input = slabs(), .output = slabs({14, 18, 1})}, {});
  expect_refused({.input = slabs(), .output = slabs(), .type = f64}, {"18", "10"});
  expect_refused({.input = slabs(), .output = slabs({14, 10}), .type = f32, .axes = {{1, 0}}}, {"14", "8"});
}

TEST(FftErrors, RanksThatDisagree) {
  SKIP_ON_ONE_RANK();
  const Field other_input = slabs({14, 20});
  const Field output = slabs({14, 10});
  expect_refused_if([](Fft& fft) { fft.type = f32; }, {last_rank_name(), "f32", "f64"});
  expect_refused_if([](Fft& fft) { fft.axes = {{1, 0}}; }, {last_rank_name(), "axes"});
  expect_refused_if([](Fft& fft) { fft.axes = {{1}}; }, {last_rank_name(), "axes"});
  expect_refused_if([](Fft& fft) { fft.in_place = true; }, {last_rank_name(), "place"});
  expect_refused_if([&](Fft& fft) { fft.input = other_input; }, {last_rank_name()});
  expect_refused_if([&](Fft& fft) { fft.output = output; }, {last_rank_name()});
}

TEST(FftErrors, RanksThatDisagreeOnKindsArraysOrStorage) {
  SKIP_ON_ONE_RANK();
  const Field interleaved = slabs();
  const Field planes = Field::slabs({14, 18}, world(), 0, {.planar = true});
  expect_refused_if([](Fft& fft) { fft.kinds = {Kind::dst2, Kind::dft}; }, {last_rank_name(), "kinds", "dst2"});
  expect_refused_if([](Fft& fft) { fft.arrays = 3; }, {last_rank_name(), "arrays", "3"});
  expect_refused({.input = slabs(), .type = f32, .output_type = on_last_rank() ? c32 : c64},
                 {last_rank_name(), "c32", "c64"});
  expect_refused({.input = on_last_rank() ? planes : interleaved}, {last_rank_name()});
  expect_refusal("Field", {last_rank_name(), "planar"}, [] {
    Field::slabs({14, 18}, world(), 0, {.planar = on_last_rank()});
  });
  expect_refusal("Fft", {last_rank_name(), "reproducible"},
                 [] { Fft{.input = slabs()}.commit({.reproducible = on_last_rank()}); });
}

TEST(FftErrors, AListOfKindsOfTheWrongLength) {
  expect_refused({.input = slabs(), .kinds = {Kind::dct2}}, {"kinds", "1", "2"});
  expect_refused({.input = slabs(), .axes = {{1}}, .kinds = std::vector(3, Kind::dft)}, {"kinds", "3", "1"});
  expect_refused_if([](Fft& fft) { fft.kinds = {Kind::dft}; }, {"kinds"});
}

TEST(FftErrors, Dct1OfOnePoint) {
  expect_refused({.input = slabs({14, 1}), .type = f64, .kinds = {Kind::dct1, Kind::dct1}}, {"dct1", "axis 1"});
}

TEST(FftErrors, NumbersThatNameNoKindOrType) {
  for (const int number : {-1, 13, 99}) {
    const std::string shown = std::to_string(number);
    expect_refused({.input = slabs(), .kinds = {Kind::dft, static_cast<Kind>(number)}}, {"kind", shown});
    expect_refused({.input = slabs(), .type = static_cast<Type>(number)}, {"type", shown});
    expect_refused({.input = slabs(), .output_type = static_cast<Type>(number)}, {"type", shown});
    expect_refused_if([&](Fft& fft) { fft.kinds = {static_cast<Kind>(number), Kind::dft}; }, {"kind"});
  }
}

TEST(FftErrors, FewerThanOneArray) {
  expect_refused({.input = slabs(), .arrays = 0}, {"arrays", "0"});
  expect_refused({.input = slabs(), .arrays = -2}, {"arrays", "-2"});
}

TEST(FftErrors, AnOutputTypeOfAnotherPrecision) {
  expect_refused({.input = slabs(), .type = f64, .output_type = c64}, {"f64", "c64"});
  expect_refused({.input = slabs(), .type = f16, .output_type = c128}, {"f16", "c128"});
  expect_refused({.input = slabs(), .type = c128, .output_type = bc32}, {"c128", "bc32"});
}

TEST(FftErrors, AnOutputTypeThatIsWronglyRealOrComplex) {
  const std::vector kinds{Kind::dct2, Kind::dst2};
  expect_refused({.input = slabs(), .type = f32, .output_type = f16}, {"f16", "c64"});
  expect_refused({.input = slabs(), .type = c64, .kinds = kinds, .output_type = f32}, {"f32", "c64"});
  expect_refused({.input = slabs(), .type = f32, .kinds = kinds, .output_type = c64}, {"c64", "f32"});
}

TEST(FftErrors, AnOutputOfTheWrongShapeForItsKinds) {
  expect_refused({.input = slabs(), .output = slabs({14, 10}), .type = f64, .kinds = {Kind::dft, Kind::dct2}},
                 {"8", "18"});
  expect_refused({.input = slabs(), .output = slabs({14, 10}), .type = f64, .kinds = {Kind::dct2, Kind::halfcomplex}},
                 {"10", "18"});
}

TEST(FftErrors, AnOutputThatCutsAWholeAxisBetweenRanks) {
  SKIP_ON_ONE_RANK();
  expect_refused({.input = slabs(), .output = Field::slabs({14, 18}, world(), 1), .kinds = {Kind::dft, Kind::whole}},
                 {"whole", "axis 1"});
}

TEST(FftErrors, FieldsOfDifferentTeams) {
  SKIP_ON_ONE_RANK();
  expect_refused({.input = slabs(), .output = Field::whole({14, 18})}, {"team"});
}

TEST(FftErrors, OutputElementsThatShareAnAddress) {
  for (const Indices& strides : std::vector<Indices>{{0, 1}, {5, 0}, {1, 1}, {4, 1}, {-4, 1}, {4, 6}, {12, -9}}) {
    const Note note("strides " + text(strides));
    std::vector<Brick> bricks{{.lower = {0, 0}, .upper = {1, 5}},
                              {.lower = {1, 0}, .upper = {5, 5}, .strides = strides}};
    if (!on_last_rank()) bricks.clear();
    expect_refused({.input = slabs({5, 5}), .output = Field({5, 5}, bricks, world())},
                   {last_rank_name(), "brick 1", std::to_string(strides[0]), std::to_string(strides[1])});
  }
}

TEST(FftErrors, AGpuThatIsNotThere) {
  expect_refusal("", {"99"}, [] {
    Fft{.input = Field::slabs({14, 18}, world(), 0, {.device = on_last_rank() ? gpu(99) : host})}.commit();
  });
}

TEST(FftErrors, LeaveTheTeamUsable) {
  expect_refused_if([](Fft& fft) { fft.axes = {{5}}; }, {"5"});
  expect_right({.input = slabs(), .type = f64});
}

}  // namespace
}  // namespace brickfield::test
