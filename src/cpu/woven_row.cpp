#include "cpu/woven_row.hpp"

#include <cstring>

namespace brickfield::cpu {

WovenRow::WovenRow(const Transform& transform, Type type, bool inverse, const Kernels& kernels)
    : kernels_(kernels),
      scheme_(transform.kind, transform.length, inverse),
      number_bytes_(size_of(real_of(type))),
      element_bytes_(size_of(type)),
      line_bytes_(round_up((scheme_.points + 1) * 2 * number_bytes_, 128) + 128),
      core_(scheme_.core(transform), type, scheme_.inverse, kernels) {
  if (scheme_.in.has_factors) in_factors_ = Constants(scheme_.factors(true), type);
  if (scheme_.out.has_factors) out_factors_ = Constants(scheme_.factors(false), type);
}

void WovenRow::run(const char* from, char* to, char* memory, double scale, bool /*streams*/, Lookahead* ahead) const {
  const Weave& in = scheme_.in;
  const Weave& out = scheme_.out;
  char* const before = memory;
  char* const after = memory + line_bytes_;
  for (Index part = 0; part < element_bytes_; part += number_bytes_) {
    if (in.has_zeros()) std::memset(before, 0, 2 * in.entries * number_bytes_);
    for (const Strand& strand : in.strands) {
      kernels_.move_strand(before + strand.first * number_bytes_, strand.gap * number_bytes_,
                           from + part + strand.start * element_bytes_, strand.step * element_bytes_, strand.count,
                           strand.sign);
    }
    if (in.has_factors) kernels_.multiply_line(before, before, in_factors_.data(), 1, in.entries);
    core_.run(before, after, after + line_bytes_, 1, false, ahead);
    if (out.has_factors) kernels_.multiply_line(after, after, out_factors_.data(), 1, out.entries);
    for (const Strand& strand : out.strands) {
      kernels_.move_strand(to + part + strand.start * element_bytes_, strand.step * element_bytes_,
                           after + strand.first * number_bytes_, strand.gap * number_bytes_, strand.count,
                           strand.sign * scale);
    }
  }
}

}  // namespace brickfield::cpu
