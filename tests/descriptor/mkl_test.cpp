// Seeded descriptors give what MKL's DFTI gives for the same parameters.
#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>

#include "api/harness/checked_plan.hpp"
#include "descriptor/compute.hpp"
#include "peers/mkl_library.hpp"

namespace brickfield::test {
namespace {

namespace dfti {
using namespace bench::dfti;
enum : int { forward_scale = 4, backward_scale = 5, complex_storage = 8, real_real = 42 };
}  // namespace dfti

class Mkl : public testing::Test {
 protected:
  void SetUp() override {
    const char* const chosen = std::getenv("BRICKFIELD_BENCH_MKL");
    try {
      mkl_.emplace(chosen != nullptr ? chosen : PEERS_FOLDER "/mkl/lib/libmkl_rt.so.2");
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << "MKL cannot be loaded: " << error.what();
    }
    mkl_->use_threads(1);
  }

  void compute_with_mkl(const DescriptorCase& given, Direction direction, Trial& trial) const {
    const std::shared_ptr<void> handle = configure(given, direction);
    mkl_->check(mkl_->require<long(void*)>("DftiCommitDescriptor")(handle.get()));
    std::vector<void*> pointers = trial.sources();
    for (void* target : trial.targets()) pointers.push_back(target);
    pointers.resize(4);  // MKL reads as many as the placement and the storage call for.
    auto* const run = mkl_->require<long(void*, void*, ...)>(direction == Direction::forward ? "DftiComputeForward"
                                                                                             : "DftiComputeBackward");
    mkl_->check(run(handle.get(), pointers[0], pointers[1], pointers[2], pointers[3]));
  }

 private:
  std::shared_ptr<void> create(const DescriptorCase& given) const {
    auto* const make = mkl_->require<long(void**, int, int, long, ...)>("DftiCreateDescriptor");
    const int precision = given.precision == f32 ? dfti::single_precision : dfti::double_precision;
    const int domain = given.domain == Domain::real ? dfti::real : dfti::complex;
    const Indices& lengths = given.lengths;
    void* handle = nullptr;
    mkl_->check(lengths.size() == 1 ? make(&handle, precision, domain, 1, lengths[0])
                                    : make(&handle, precision, domain, std::ssize(lengths), lengths.data()));
    return {handle, [release = mkl_->require<long(void**)>("DftiFreeDescriptor")](void* made) { release(&made); }};
  }

  /// The C interface has strides for the input and the output, so each direction takes a descriptor of its own.
  std::shared_ptr<void> configure(const DescriptorCase& given, Direction direction) const {
    std::shared_ptr<void> handle = create(given);
    const auto set = [&](int parameter, auto value) {
      mkl_->check(mkl_->require<long(void*, int, ...)>("DftiSetValue")(handle.get(), parameter, value));
    };
    const DescriptorCase::Steps& input = direction == Direction::forward ? given.forward : given.backward;
    const DescriptorCase::Steps& output = direction == Direction::forward ? given.backward : given.forward;
    set(dfti::input_strides, input.strides.data());
    set(dfti::output_strides, output.strides.data());
    set(dfti::number_of_transforms, given.count);
    set(dfti::input_distance, input.distance);
    set(dfti::output_distance, output.distance);
    set(dfti::forward_scale, given.forward_scale);
    set(dfti::backward_scale, given.backward_scale);
    if (!given.in_place) set(dfti::placement, dfti::not_in_place);
    if (given.planar) set(dfti::complex_storage, dfti::real_real);
    if (given.domain == Domain::real) set(dfti::conjugate_even_storage, dfti::complex_complex);
    return handle;
  }

  std::optional<bench::MklLibrary> mkl_;
};

TEST_F(Mkl, RandomDescriptorsGiveWhatItGives) {
  for (const Seed seed : seeds("Mkl.RandomDescriptors", 600)) {
    const DescriptorCase given = draw_descriptor(seed);
    SCOPED_TRACE(text(given) + "\n" + how_to_repeat(seed));
    Descriptor descriptor = given.descriptor();
    const std::optional<Array> workspace = commit_with_workspace(descriptor, host);
    for (const Direction direction : both_directions) {
      const Sample sample = given.sample(direction, seed);
      Trial ours = given.prepare(direction, sample.source);
      Trial theirs = ours;
      compute(descriptor, direction, ours);
      EXPECT_EQ(ours.damage(), "");
      compute_with_mkl(given, direction, theirs);
      Values expected(sample.expected.size());
      theirs.for_each_result([&](Index flat, const Complex& value) { expected[flat] = value; });
      // Each of the two has its own rounding error.
      EXPECT_LE(ours.compare(expected).relative(), 2 * given.bound());
    }
  }
}

}  // namespace
}  // namespace brickfield::test
