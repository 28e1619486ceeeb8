#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brickfield/plan.hpp"

namespace brickfield {

/// What can be checked of one direction's buffers on this rank alone, without allocating.
class BufferCheck {
 public:
  struct Operand {
    Field field;
    Type type;
    /// "input" or "output".
    const char* name;
  };

  /// With `keeps_places`, memory that a source brick and a target brick share has to be that of the same brick.
  BufferCheck(const char* call, Operand source, Operand target, bool in_place, bool keeps_places);

  /// Throws an `Error` that names the buffer at fault.
  void operator()(const Inputs& sources, const Outputs& targets);

  /// The part of that which looks at the buffers' number and at any `Array`.
  void check_lists(const Inputs& sources, const Outputs& targets) const;

 private:
  /// Bytes of a buffer that are certain to be elements of its brick: those up to its first gap.
  struct Span {
    bool is_target;
    std::size_t brick;
    Device device;
    Index first;
    Index bytes;
    /// In the current run.
    std::uintptr_t address = 0;
  };

  void add_spans(const Operand& operand, bool is_target);
  void check_list(const Operand& operand, std::size_t count, const Array* array) const;
  void check_pair(const Span& a, const Span& b) const;
  std::string name_of(const Span& span) const;

  const char* call_;
  Operand source_;
  Operand target_;
  bool in_place_;
  bool keeps_places_;
  /// Why the target cannot be written; empty if it can.
  std::string aliasing_;
  std::vector<Span> spans_;
};

}  // namespace brickfield
