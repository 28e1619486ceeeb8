// Bad values, and calls that are out of order or do not suit the descriptor.
#include <gtest/gtest.h>

#include <limits>

#include "api/harness/refusals.hpp"
#include "api/harness/world.hpp"
#include "brickfield/descriptor.hpp"

namespace brickfield::test {
namespace {

class DescriptorErrors : public testing::Test {
 protected:
  /// `call` is a member of `Descriptor`.
  static void refuses(const std::string& call, const std::vector<std::string>& facts,
                      const std::function<void()>& work) {
    const std::string message = expect_local_refusal("Descriptor::" + call, facts, work);
    for (const char* inner : {"Fft:", "Field:", "Plan", "rank", "brick "}) {
      EXPECT_EQ(message.find(inner), std::string::npos) << message;
    }
  }

  Descriptor d{f64, Domain::complex, {4, 6}};
  std::vector<double> memory = std::vector<double>(256);
  double* a = memory.data();
  double* b = a + 64;
  double* c = a + 128;
  double* e = a + 192;
};

TEST_F(DescriptorErrors, BadConstruction) {
  const auto expect = [](const std::vector<std::string>& facts, Type precision, Domain domain, const Indices& lengths) {
    expect_local_refusal("Descriptor", facts, [&] { return Descriptor(precision, domain, lengths); });
  };
  expect({"c128", "f32 or f64"}, c128, Domain::complex, {8});
  expect({"f16", "f32 or f64"}, f16, Domain::real, {8});
  expect({"2", "Domain::real"}, f64, static_cast<Domain>(2), {8});
  expect({"0 lengths", "1 to 39"}, f64, Domain::real, {});
  expect({"40 lengths", "1 to 39"}, f64, Domain::real, Indices(40, 1));
  expect({"(4, 0)", "1 or more"}, f64, Domain::real, {4, 0});
  expect({"(-4, 2)", "1 or more"}, f64, Domain::real, {-4, 2});
  expect({"4294967296", "2^56"}, f64, Domain::real, {Index{1} << 32, Index{1} << 32});
}

TEST_F(DescriptorErrors, BadValuesChangeNothing) {
  constexpr Index lowest = std::numeric_limits<Index>::min();
  d.commit();
  refuses("set_number_of_transforms", {"is 0", "1 to"}, [&] { d.set_number_of_transforms(0); });
  refuses("set_number_of_transforms", {"1152921504606846976"}, [&] { d.set_number_of_transforms(Index{1} << 60); });
  refuses("set_forward_scale", {"nan", "finite"},
          [&] { d.set_forward_scale(std::numeric_limits<double>::quiet_NaN()); });
  refuses("set_backward_scale", {"inf", "finite"},
          [&] { d.set_backward_scale(std::numeric_limits<double>::infinity()); });
  refuses("set_forward_distance", {"2^56"}, [&] { d.set_forward_distance(lowest); });
  refuses("set_backward_distance", {"2^56"}, [&] { d.set_backward_distance(Index{1} << 57); });
  refuses("set_forward_strides", {"2^56"}, [&] { d.set_forward_strides({0, lowest, 1}); });
  refuses("set_placement", {"7", "in_place"}, [&] { d.set_placement(static_cast<Placement>(7)); });
  refuses("set_complex_storage", {"-1", "planar"}, [&] { d.set_complex_storage(static_cast<ComplexStorage>(-1)); });
  refuses("set_workspace_placement", {"2", "external"},
          [&] { d.set_workspace_placement(static_cast<WorkspacePlacement>(2)); });
  refuses("set_device", {"-1", "gpu(n)"}, [&] { d.set_device(gpu(-1)); });
  refuses("set_device", {"9", "gpu(n)"}, [&] { d.set_device({static_cast<Device::Kind>(9)}); });
  refuses("set_threads", {"-2", "0 for the default"}, [&] { d.set_threads(-2); });
  EXPECT_TRUE(d.is_committed());
  EXPECT_EQ(d.number_of_transforms(), 1);
  EXPECT_EQ(d.forward_strides(), (Indices{0, 6, 1}));
  EXPECT_EQ(d.forward_scale(), 1);
}

TEST_F(DescriptorErrors, StridesOfTheWrongLength) {
  refuses("set_forward_strides", {"(6, 1)", "2 values", "need 3", "offset"}, [&] { d.set_forward_strides({6, 1}); });
  refuses("set_backward_strides", {"4 values", "need 3"}, [&] { d.set_backward_strides({0, 24, 6, 1}); });
}

TEST_F(DescriptorErrors, PlanarInTheRealDomain) {
  Descriptor real{f32, Domain::real, {8}};
  refuses("set_complex_storage", {"planar", "the domain is real"},
          [&] { real.set_complex_storage(ComplexStorage::planar); });
  EXPECT_EQ(real.complex_storage(), ComplexStorage::interleaved);
}

TEST_F(DescriptorErrors, ComputingUncommitted) {
  const std::vector<std::string> facts{"not committed", "Call commit"};
  refuses("compute_forward", facts, [&] { d.compute_forward(a); });
  d.commit();
  d.set_forward_scale(2);
  refuses("compute_backward", facts, [&] { d.compute_backward(a); });
}

TEST_F(DescriptorErrors, AnOverloadThatDoesNotSuit) {
  const std::array<std::string, 4> names{"in place and interleaved", "out of place and interleaved",
                                         "in place and planar", "out of place and planar"};
  const std::array<std::string, 4> repairs{"(data)", "(input, output)", "({real, imaginary})",
                                           "({real, imaginary}, {real, imaginary})"};
  const std::array<std::function<void()>, 8> calls{
      [&] { d.compute_forward(a); },       [&] { d.compute_forward(a, b); },
      [&] { d.compute_forward({a, b}); },  [&] { d.compute_forward({a, b}, {c, e}); },
      [&] { d.compute_backward(a); },      [&] { d.compute_backward(a, b); },
      [&] { d.compute_backward({a, b}); }, [&] { d.compute_backward({a, b}, {c, e}); }};
  for (std::size_t form = 0; form < 4; ++form) {
    d.set_placement(form % 2 == 0 ? Placement::in_place : Placement::out_of_place);
    d.set_complex_storage(form < 2 ? ComplexStorage::interleaved : ComplexStorage::planar);
    d.commit();
    for (std::size_t k = 0; k < calls.size(); ++k) {
      const std::string call = k < 4 ? "compute_forward" : "compute_backward";
      if (k % 4 == form) {
        EXPECT_NO_THROW(calls[k]());
      } else {
        refuses(call, {"descriptor is " + names[form], "call is " + names[k % 4], call + repairs[form]}, calls[k]);
      }
    }
  }
}

TEST_F(DescriptorErrors, NullPointers) {
  d.commit();
  refuses("compute_forward", {"the data is null"}, [&] { d.compute_forward(nullptr); });
  d.set_placement(Placement::out_of_place);
  d.commit();
  refuses("compute_forward", {"the input is null"}, [&] { d.compute_forward(nullptr, b); });
  refuses("compute_backward", {"the output is null"}, [&] { d.compute_backward(a, nullptr); });
  d.set_complex_storage(ComplexStorage::planar);
  d.commit();
  refuses("compute_forward", {"real parts of the input"}, [&] { d.compute_forward({nullptr, b}, {c, e}); });
  refuses("compute_forward", {"imaginary parts of the input"}, [&] { d.compute_forward({a, nullptr}, {c, e}); });
  refuses("compute_backward", {"real parts of the output"}, [&] { d.compute_backward({a, b}, {nullptr, e}); });
  refuses("compute_backward", {"imaginary parts of the output"}, [&] { d.compute_backward({a, b}, {c, nullptr}); });
}

TEST_F(DescriptorErrors, BuffersThatOverlap) {
  d.set_placement(Placement::out_of_place);
  d.commit();
  refuses("compute_forward", {"overlap", "Placement::in_place"}, [&] { d.compute_forward(a, a); });
  refuses("compute_backward", {"forward-domain", "backward-domain", "overlap"}, [&] { d.compute_backward(a, a + 2); });
  d.set_complex_storage(ComplexStorage::planar);
  d.commit();
  refuses("compute_forward", {"backward-domain", "overlap"}, [&] { d.compute_forward({a, b}, {c, c}); });
  d.set_placement(Placement::in_place);
  d.commit();
  refuses("compute_forward", {"overlap", "of its own"}, [&] { d.compute_forward({a, a + 1}); });
}

TEST_F(DescriptorErrors, TheWorkspaceBeforeCommit) {
  d.set_workspace_placement(WorkspacePlacement::external);
  refuses("workspace_external_bytes", {"not committed"}, [&] { d.workspace_external_bytes(); });
  refuses("set_workspace", {"not committed"}, [&] { d.set_workspace(a, 8); });
}

TEST_F(DescriptorErrors, AMissingNullOrShortWorkspace) {
  d = {f32, Domain::real, {64, 64, 64}};
  d.set_placement(Placement::out_of_place);
  d.set_workspace_placement(WorkspacePlacement::external);
  d.commit();
  const Index bytes = d.workspace_external_bytes();
  ASSERT_GT(bytes, 0);
  const std::string needed = std::to_string(bytes);
  std::vector<char> workspace(bytes);
  refuses("set_workspace", {std::to_string(bytes - 1), needed}, [&] { d.set_workspace(workspace.data(), bytes - 1); });
  refuses("set_workspace", {"null", needed}, [&] { d.set_workspace(nullptr, bytes); });
  refuses("compute_backward", {"none was supplied", "set_workspace", needed}, [&] { d.compute_backward(a, b); });
  d.set_workspace(workspace.data(), bytes);
  d.commit();
  refuses("compute_forward", {"none was supplied", "After each commit"}, [&] { d.compute_forward(a, b); });
}

TEST_F(DescriptorErrors, AFailedCommitLeavesItUncommitted) {
  d.commit();
  refuses("commit", {gpu_available() ? "gpu 999" : "no GPU"}, [&] { d.commit(gpu(999)); });
  EXPECT_FALSE(d.is_committed());
  d.commit(host);
  EXPECT_TRUE(d.is_committed());
}

}  // namespace
}  // namespace brickfield::test
