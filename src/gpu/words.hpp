#pragma once

#include <functional>
#include <memory>
#include <span>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {

/// The argument of a pass's kernel, as `kernel/shape.hpp` lays it out, and the tables that it points to.
class Words {
 public:
  /// Copies bytes to new memory of the device.
  using Upload = std::function<std::shared_ptr<void>(Index bytes, const void* contents)>;

  /// Queues the kernel `set_addresses` with these arguments.
  using SetAddresses = std::function<void(Index* first_piece, std::span<char* const> addresses)>;

  Words(const Pass& pass, const Blueprint& blueprint, const Upload& upload);

  /// The argument for these buffers, valid until the next call.
  void* bind(std::span<char* const> sources, std::span<char* const> targets, const SetAddresses& set_addresses);

  static Index table_bytes(const Pass& pass, const Blueprint& blueprint);

 private:
  /// What a launch needs of the source or the target.
  struct Operand {
    Index pieces;
    Index origin;
    Index planes;
    /// What the address of a complex element has to be a multiple of, for it to move whole.
    Index alignment;
    /// The bits of every offset and stride; with the buffers' addresses, they say whether elements are aligned.
    Index address_bits = 0;
    std::shared_ptr<void> map{};
    Index first_piece_word = 0;
  };

  Operand operand_of(const View& view, Element element, const Upload& upload) const;
  /// `side` is 0 for the source and 1 for the target.
  void bind(const Operand& operand, std::span<char* const> buffers, int side, const SetAddresses& set_addresses);
  void set_list(PerAxis list, const Indices& values);

  int axes_;
  Operand source_, target_;
  std::shared_ptr<void> constants_, coarse_, fine_;
  Indices words_;
};

}  // namespace brickfield::gpu_kernel
