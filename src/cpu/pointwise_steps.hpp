#pragma once

#include "plan/pass.hpp"

namespace brickfield::cpu {

/// Elements along one axis, with the index of the first along the multiplier's axis and its step.
struct Run {
  char* to;
  Index to_stride;
  const char* from;
  Index from_stride;
  Index count;
  Index index;
  Index index_step;
  /// For `Multiply::Kind::mirror`, the source's stride along its axis; `from` is then at index 0 of that axis.
  Index mirror_stride;
};

/// Applies a pass without transforms to a run, but not its factors unless it mirrors. A null `from` gives zeros.
using Converter = void (*)(const Run& run, const Pass& pass, const char* factors);

Converter converter_for(const Pass& pass);

}  // namespace brickfield::cpu
