#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "run/executor.hpp"

namespace brickfield {

/// What can be checked of one direction's buffers on this rank alone, without allocating.
class BufferCheck {
 public:
  struct Operand {
    Field field;
    Type type;
    /// "input" or "output".
    const char* name;

    /// The buffers of a brick, and those of an array.
    std::size_t planes() const;
    std::size_t buffers() const { return planes() * field.bricks().size(); }
  };

  /// With `keeps_places`, memory that a source brick and a target brick share has to be that of the same brick.
  BufferCheck(const char* call, Operand source, Operand target, int arrays, bool in_place, bool keeps_places);

  /// Throws an `Error` that names the buffer at fault.
  void operator()(const Inputs& sources, const Outputs& targets);

  /// The buffers of that call, array by array.
  Executor::Operands operands() const { return {sources_, targets_, source_reach_, target_reach_}; }

  /// A number that names the `Array`s of that call, or 0 unless all its buffers are arrays that every rank reaches.
  std::uint64_t key() const { return key_; }

  /// Whether all its buffers are `Array`s.
  bool has_only_arrays() const { return arrays_seen_ == 2 * arrays_; }

  /// Checks the areas of that call.
  void check_areas(std::span<const WorkArea> areas, const Needs& needs) const;

  /// For single lists of the right length, the part of the check that looks at any `Array`.
  void check_arrays(const Inputs& sources, const Outputs& targets) const;

 private:
  /// Bytes of a buffer that are certain to be elements of its brick: those up to its first gap.
  struct Span {
    bool is_target;
    std::size_t array;
    /// Its place in the list of that array.
    std::size_t buffer;
    Device device;
    Index first;
    Index bytes;
    /// In the current run.
    std::uintptr_t address = 0;
  };

  void add_spans(const Operand& operand, bool is_target);
  template <class Pointer>
  void flatten(const Operand& operand, const BasicBuffers<Pointer>& given, std::vector<Pointer>& list);
  void note_array(const Operand& operand, const Array& array, std::size_t number);
  [[noreturn]] void refuse_count(const Operand& operand, std::size_t count, std::size_t arrays) const;
  void check_array(const Operand& operand, const Array* array) const;
  void check_pair(const Span& a, const Span& b) const;
  std::string name_of(const Span& span) const;

  const char* call_;
  Operand source_;
  Operand target_;
  std::size_t arrays_;
  bool in_place_;
  bool keeps_places_;
  /// Why the target cannot be written; empty if it can.
  std::string aliasing_;
  std::vector<Span> spans_;
  std::vector<const void*> sources_;
  std::vector<void*> targets_;
  std::vector<Executor::Mapped> source_reach_;
  std::vector<Executor::Mapped> target_reach_;
  std::size_t arrays_seen_ = 0;
  std::uint64_t key_ = 0;
};

}  // namespace brickfield
