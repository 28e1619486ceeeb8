#pragma once

#include <functional>
#include <string>
#include <vector>

#include "brickfield/device_info.hpp"
#include "plan/tables.hpp"

namespace brickfield::gpu_kernel {

#include "gpu/kernel/shape.hpp"

/// A table among a kernel's constants, which is computed only when it is needed.
struct Table {
  Index size;
  std::function<std::vector<Exact>()> values;
};

/// How a GPU runs the threads of a block. The defaults are those of NVIDIA's GPUs.
struct Multiprocessor {
  Vendor vendor = Vendor::nvidia;
  int warp_size = 32;
  Index registers = 65536;
  Index threads_per_block = 1024;
};

/// All that specialises the kernel of one pass. Making it needs no GPU.
struct Blueprint {
  Blueprint(const Pass& pass, const Engine& engine, const Multiprocessor& multiprocessor = {});

  /// Appends a table to the constants and returns where it begins.
  int add_table(Index size, std::function<std::vector<Exact>()> values);
  Index constant_count() const;

  /// The butterflies of a stage that one block runs.
  Index butterflies_in(const Stage& stage) const;

  Type type;
  /// The direction of its DFTs, which is not part of the source.
  bool inverse;
  /// Of the indices that the kernel counts.
  Indices extents;
  Shape shape{};
  std::vector<Stage> stages;
  std::vector<Loop> loops;
  std::vector<Table> tables;
  Index shared_bytes = 0;
  Index blocks = 0;
};

/// The lines that instantiate the kernel headers for a blueprint. Extents and strides are not among them.
std::string source_of(const Blueprint& blueprint);

struct Header {
  const char* name;
  const char* text;
};

/// The files that the source includes, as they were when the library was built.
const std::vector<Header>& kernel_headers();

}  // namespace brickfield::gpu_kernel
