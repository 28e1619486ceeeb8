// The strands and factors of a real kind, between the points of a woven side and the complex entries of the tile.

constexpr bool is_woven = shape.woven_axis >= 0;
constexpr int woven_axis = is_woven ? shape.woven_axis : 0;

template <bool IsTarget, int Which>
constexpr Strand strand = side<IsTarget>.strands[Which];

/// Whether a strand has any real (0) or imaginary (1) parts.
constexpr bool has_part(Strand of, int part) { return of.count > 0 && (of.gap == 1 || of.first % 2 == part); }

/// Where a part of an entry lies in a line, if it lies anywhere.
struct Stitch {
  bool exists = false;
  int point = 0;
  int sign = 1;
};

template <bool IsTarget, int Part>
BF_INLINE Stitch stitch_of(int entry) {
  constexpr Strand a = strand<IsTarget, 0>;
  constexpr Strand b = strand<IsTarget, 1>;
  constexpr bool is_full = a.first == 0 && a.gap == 1 && a.count + b.count == 2 * stages[0].length;
  Stitch stitch;
  unrolled<2>([&](auto which) BF_LAMBDA {
    constexpr Strand own = strand<IsTarget, which.value>;
    if constexpr (has_part(own, Part)) {
      const int p = own.gap == 1 ? 2 * entry + Part - own.first : entry - own.first / 2;
      const bool is_own = static_cast<unsigned>(p) < static_cast<unsigned>(own.count) || (is_full && which.value == 0);
      // What is in no strand gets a place in the first, so that no branch is needed to find it.
      if (is_own || which.value == 0) stitch = {is_own, own.start + p * own.step, own.sign};
    }
  });
  return stitch;
}

template <bool IsTarget>
BF_INLINE Number with_factor(Number x, int entry, const Arguments& arguments) {
  constexpr int factors = side<IsTarget>.factors;
  if constexpr (factors >= 0) x = x * constant(arguments, factors, entry);
  return x;
}

/// Without its factor. `line` is at the first point of the line.
BF_INLINE Number load_entry(const Elements<false>& line, int entry) {
  const auto number = [&](Stitch at) BF_LAMBDA {
    const Real x = at.exists ? line.load<woven_axis, 0>(at.point).re : 0;
    return at.sign < 0 ? -x : x;
  };
  return {number(stitch_of<false, 0>(entry)), number(stitch_of<false, 1>(entry))};
}

BF_INLINE void store_number(const Elements<true>& line, Stitch at, Real x) {
  if (at.exists) line.store<woven_axis, 0>(at.point, {at.sign < 0 ? -x : x, 0});
}

/// The number of the target's entries that a point of the line takes, with its sign.
BF_INLINE Stitch number_at(int point) {
  Stitch stitch;
  unrolled<2>([&](auto which) BF_LAMBDA {
    constexpr Strand own = strand<true, which.value>;
    constexpr unsigned step = own.step < 0 ? -own.step : own.step > 0 ? own.step : 1;
    const unsigned distance = own.step < 0 ? own.start - point : point - own.start;
    if (which.value == 0 || (distance % step == 0 && distance / step < static_cast<unsigned>(own.count))) {
      stitch = {true, own.first + static_cast<int>(distance / step) * own.gap, own.sign};
    }
  });
  return stitch;
}
