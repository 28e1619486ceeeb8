// A pass without transforms: each thread takes elements of the target in turn.

template <bool IsLong>
struct Counter {
  using Type = unsigned;
};
template <>
struct Counter<true> {
  using Type = unsigned long long;
};

/// What a thread makes of one index. A mirror pass counts the first half of each line, and makes two results of each.
template <int Aligned>
BF_INLINE MirroredPair<Real> results_at(Point point, const Arguments& arguments) {
  constexpr int axis = shape.factor_axis;
  const Long k = point.along[axis];
  if constexpr (shape.factor == Factor::mirror) {
    constexpr int period = shape.roots;
    point.along[axis] = 0;
    const Elements<false> line(arguments, point);
    return mirrored_pair<Real>(
        k, arguments.word(half_word), arguments.word(inverse_word) != 0,
        [&](Long i) BF_LAMBDA { return line.template load<axis, Aligned>(i); },
        constant(arguments, 0, k % period) * constant(arguments, period, k / period));
  } else {
    bool is_padding = false;
    unrolled<shape.axes>(
        [&](auto a) BF_LAMBDA { is_padding = is_padding || point.along[a] >= arguments.of<source_extent_list>(a); });
    if (is_padding) return {};
    const Number x = scaled(Elements<false>(arguments, point).template load<0, Aligned>(0), arguments.scale());
    return {shape.factor == Factor::table ? x * constant(arguments, 0, k) : x, {}};
  }
}

template <int Aligned>
BF_INLINE void store_results(const Point& point, const MirroredPair<Real>& results, const Arguments& arguments) {
  constexpr int axis = shape.factor_axis;
  const Elements<true> target(arguments, point);
  if constexpr (shape.factor == Factor::mirror) {
    const Long k = point.along[axis];
    const Long distance = arguments.word(half_word) - 2 * k;
    if (k > 0 || arguments.word(inverse_word) == 0) target.template store<axis, Aligned>(distance, results.high);
  }
  target.template store<axis, Aligned>(0, results.low);
}

extern "C" __global__ void __launch_bounds__(shape.threads) pass(const Arguments arguments) {
  using Count = Counter<shape.has_long_indices>::Type;
  constexpr int together = shape.tile[0];
  const auto each = [&](const auto& body) BF_LAMBDA {
    unrolled<together>([&](auto i) BF_LAMBDA {
      Count number = (Count{blockIdx.x} * together + i) * shape.threads + threadIdx.x;
      if (number >= static_cast<Count>(arguments.word(count_word))) return;
      Point point;
      unrolled<shape.axes>([&](auto from_last) BF_LAMBDA {
        constexpr int a = shape.axes - 1 - from_last.value;
        const auto extent = static_cast<Count>(arguments.of<extent_list>(a));
        point.along[a] = a == 0 ? number : number % extent;
        number /= extent;
      });
      body(i, point);
    });
  };
  MirroredPair<Real> x[together];
  Elements<false>::by_alignment(arguments, [&](auto aligned) BF_LAMBDA {
    each([&](auto i, const Point& point) BF_LAMBDA { x[i] = results_at<decltype(aligned)::value>(point, arguments); });
  });
  Elements<true>::by_alignment(arguments, [&](auto aligned) BF_LAMBDA {
    each([&](auto i, const Point& point)
             BF_LAMBDA { store_results<decltype(aligned)::value>(point, x[i], arguments); });
  });
}
