#pragma once

#include <string>

#include "brickfield/descriptor.hpp"
#include "support/sample.hpp"
#include "support/trial.hpp"

namespace brickfield::test {

/// The parameters of a descriptor, and what follows from them by the specification.
struct DescriptorCase {
  struct Steps {
    /// The offset first.
    Indices strides{};
    Index distance = 0;
  };

  Type precision = f64;
  Domain domain = Domain::complex;
  Indices lengths{};
  Index count = 1;
  Steps forward{};
  Steps backward{};
  /// Whether the strides are the specification's defaults, which `descriptor` then does not set.
  bool default_strides = false;
  double forward_scale = 1;
  double backward_scale = 1;
  bool in_place = true;
  bool planar = false;
  bool external_workspace = false;

  /// Not yet committed.
  Descriptor descriptor() const;

  /// A Gaussian source, or the spectrum of one going backward in the real domain, and its reference transform.
  Sample sample(Direction direction, Seed seed = 1) const;

  /// Fresh memory with `source` in it.
  Trial prepare(Direction direction, const Values& source) const;

  double scale(Direction direction) const { return direction == Direction::forward ? forward_scale : backward_scale; }

  /// The library's promise of accuracy.
  double bound() const;

  /// Expects the trial to hold the sample's result, and to have no other byte changed.
  bool judge(Direction direction, const Trial& trial, const Sample& sample) const;
};

/// The case with the specification's default strides, and transforms that follow each other.
DescriptorCase with_default_layout(DescriptorCase given);

/// One to four axes; strides that are the defaults, or permuted, negative, offset or with gaps.
DescriptorCase draw_descriptor(Seed seed);

std::string text(const DescriptorCase& given);

}  // namespace brickfield::test
