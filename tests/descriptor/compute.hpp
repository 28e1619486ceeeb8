#pragma once

#include <optional>

#include "descriptor/case.hpp"

namespace brickfield::test {

/// Memory on a device, of at least this size.
Array allocate(Device device, Index bytes);

/// Calls the overload that suits the descriptor, on the trial's pointers.
void compute(const Descriptor& descriptor, Direction direction, Trial& trial);

/// The same, on copies of the trial's buffers on the descriptor's device. Complete on return.
void compute_on_device(const Descriptor& descriptor, Direction direction, Trial& trial);

/// Commits, and supplies an external workspace that is misaligned and full of NaNs. It lives as long as the result.
[[nodiscard]] std::optional<Array> commit_with_workspace(Descriptor& descriptor, Device device,
                                                         Stream stream = nullptr);

/// Judges both directions of a committed descriptor against the reference.
bool expect_right(const DescriptorCase& given, const Descriptor& descriptor, Seed seed = 1);

}  // namespace brickfield::test
