#include "cpu/woven_lines.hpp"

namespace brickfield::cpu {

WovenLines::WovenLines(const Transform& transform, const Pass& pass, const Kernels& kernels, Index row_step,
                       Index vectors)
    : kernels_(kernels),
      scheme_(transform.kind, transform.length, pass.inverse),
      reproducible_(pass.reproducible),
      length_(transform.length),
      number_bytes_(size_of(real_of(pass.source.type))),
      pitch_((vectors | 1) * kernels.split.slot_bytes),
      program_({transform.recipe}, {kernels.split, pass.source.type, scheme_.inverse, false, false, pitch_}),
      in_(side_of(true, pass.source.type, row_step)),
      out_(side_of(false, pass.source.type, row_step)) {}

WovenLines::Side WovenLines::side_of(bool going_in, Type type, Index row_step) const {
  const Weave& weave = going_in ? scheme_.in : scheme_.out;
  Side side{std::vector<std::int32_t>(2 * weave.entries, -1), going_in ? program_.before : program_.after, {}, {}};
  std::vector<long double> signs(side.numbers.size());
  for (const Strand& strand : weave.strands) {
    for (Index p = 0; p < strand.count; ++p) {
      side.numbers[strand.first + p * strand.gap] =
          static_cast<std::int32_t>((strand.start + p * strand.step) * row_step);
      signs[strand.first + p * strand.gap] = strand.sign;
    }
  }
  if (weave.mirrors) {
    // The last entry stands for the first. Going in, its result is not used.
    side.places.push_back(going_in ? static_cast<Offset>(program_.block_bytes()) : side.places.front());
    side.mirror = Constants(mirror_factors(2 * scheme_.points, scheme_.points / 2 + 1, going_in), type);
  }
  while (!going_in && !weave.mirrors && side.numbers.back() < 0 && side.numbers.end()[-2] < 0) {
    side.numbers.resize(side.numbers.size() - 2);
  }

  const std::vector<Exact> factors =
      weave.has_factors ? scheme_.factors(going_in) : std::vector<Exact>(weave.entries, 1);
  std::vector<Exact> images;
  for (std::size_t number = 0; number < side.numbers.size(); ++number) {
    const Exact image = factors[number / 2] * (number % 2 == 0 ? Exact{1} : Exact{0, 1});
    images.push_back(going_in ? image * signs[number]
                              : Exact{image.real() * signs[number & ~1UL], image.imag() * signs[number | 1]});
  }
  side.matrices = Constants(images, type);
  return side;
}

std::vector<Index> WovenLines::places_of_points(bool going_in) const {
  const Side& side = going_in ? in_ : out_;
  std::vector<Index> places(length_);
  // A point that makes several numbers lies at the first, which the weave leaves as it is.
  for (Index number = std::ssize(side.numbers); number-- > 0;) {
    if (side.numbers[number] < 0) continue;
    const Index row = number / 2 < scheme_.points ? side.places[number / 2] : program_.block_bytes();
    places[side.numbers[number]] = row + number % 2 * kernels_.vector_bytes;
  }
  return places;
}

Weaving WovenLines::weaving(const Side& side, const Sweep& sweep, const Rows& rows) const {
  return {rows,
          sweep.width * number_bytes_,
          std::ssize(side.numbers) / 2,
          side.numbers.data(),
          sweep.block,
          side.places.data(),
          side.matrices.data(),
          side.mirror.data(),
          sweep.scale,
          sweep.streams,
          sweep.ahead};
}

void WovenLines::run(const Sweep& sweep) const {
  kernels_.weave_in(weaving(in_, sweep, sweep.source));
  program_.run(sweep);
  kernels_.weave_out(weaving(out_, sweep, sweep.target));
}

void WovenLines::run_in_block(const Sweep& sweep) const {
  if (!scheme_.in.is_permutation()) kernels_.weave_in(weaving(in_, sweep, sweep.source));
  program_.run(sweep);
  if (reproducible_ || !scheme_.out.is_permutation()) kernels_.weave_out(weaving(out_, sweep, sweep.target));
}

Index WovenLines::table_bytes() const {
  Index bytes = program_.table_bytes();
  for (const Side* side : {&in_, &out_}) {
    bytes += bytes_in(side->numbers) + bytes_in(side->places) + side->matrices.bytes() + side->mirror.bytes();
  }
  return bytes;
}

}  // namespace brickfield::cpu
