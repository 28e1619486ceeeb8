#pragma once

#include <array>

#include "device/backend.hpp"
#include "gpu/blueprint.hpp"
#include "gpu/driver.hpp"

namespace brickfield::gpu_kernel {

/// The entry points of a compiled blueprint.
struct Functions {
  CUfunction pass;
  CUfunction set_addresses;
};

/// A pass on a GPU: its kernel, its constants, and its arguments.
class Launch : public Kernel {
 public:
  Launch(const Pass& pass, const Blueprint& blueprint, Functions functions, const Context& context);

  void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) override;

  static Index table_bytes(const Pass& pass, const Blueprint& blueprint);

 private:
  /// What the launch needs of the source or the target.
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

  Operand operand_of(const View& view, Element element) const;
  /// `side` is 0 for the source and 1 for the target.
  void bind(const Operand& operand, std::span<char* const> buffers, int side, CUstream stream);
  void set_list(PerAxis list, const Indices& values);

  const Context& context_;
  Functions functions_;
  int axes_;

  unsigned blocks_, cluster_, threads_, shared_bytes_;
  Operand source_, target_;
  std::shared_ptr<void> constants_, coarse_, fine_;
  Indices words_;
};

}  // namespace brickfield::gpu_kernel
