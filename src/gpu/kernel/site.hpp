// Where the butterflies of a stage lie. `stages` and `loops` are defined before this header.

template <int S>
constexpr Stage stage = stages[S];

template <int S>
constexpr int butterfly_count = [] {
  int count = 1;
  for (int l = 0; l < stages[S].loops; ++l) count *= loops[stages[S].first_loop + l].extent;
  return count;
}();

/// Whether a stage's outputs go to all blocks of a cluster, each of which runs a share of its butterflies.
template <int S>
constexpr bool crosses = S == 0 && shape.cluster > 1;

template <int S>
constexpr int own_butterflies = crosses<S> ? (butterfly_count<S> + shape.cluster - 1) / shape.cluster
                                           : butterfly_count<S>;

/// Where step `i` of a loop lies in shared memory.
template <int L>
BF_INLINE int place_in(unsigned i) {
  unsigned place = 0;
  unrolled<most_terms>([&](auto t) BF_LAMBDA {
    constexpr Term term = loops[L].terms[t.value];
    if constexpr (term.stride != 0) {
      unsigned digit = i;
      if constexpr (term.range != 0) digit %= term.range;
      digit /= term.divisor;
      if constexpr (term.radix != 0) digit %= term.radix;
      place += digit * term.stride;
    }
  });
  return static_cast<int>(place);
}

/// One butterfly of a stage: where its first point is.
template <int S>
struct Site {
  static constexpr int axis = stage<S>.axis;

  BF_INLINE Site(unsigned number, const Point& corner, const Arguments& arguments) {
    int within[shape.axes] = {};
    constexpr int count = stage<S>.loops;
    unrolled<count>([&](auto l) BF_LAMBDA {
      constexpr int which = stage<S>.first_loop + l.value;
      constexpr Loop loop = loops[which];
      constexpr bool counts_pairs = (stage<S>.mirrors || stage<S>.unweaves) && stage<S>.mirror_loop == l.value;
      const unsigned i = l.value + 1 == count ? number : number % loop.extent;
      number /= loop.extent;
      table += i * loop.table_weight;
      if constexpr (!counts_pairs) {
        place += place_in<which>(i);
        within[loop.axis] += (loop.is_shared ? i * shape.cluster + cluster_rank() : i) * loop.weight;
      }
    });
    index = within[axis];
    unrolled<shape.axes>([&](auto a) BF_LAMBDA {
      constexpr bool is_transformed = shape.is_transformed[a.value];
      constexpr bool may_overhang = !is_transformed && shape.tile[a.value] > 1;
      if constexpr (may_overhang) {
        // Beyond the end, loads repeat the last element and stores are dropped.
        const Long left = arguments.of<extent_list>(a) - corner.along[a];
        const int most = left < shape.tile[a.value] ? static_cast<int>(left) - 1 : shape.tile[a.value];
        exists = exists && within[a] <= most;
        within[a] = within[a] <= most ? within[a] : most;
      }
      point.along[a] = a.value == shape.woven_axis ? 0 : is_transformed ? within[a] : corner.along[a] + within[a];
    });
  }

  /// Where an entry of the line lies, in a stage whose `mirror_loop` leaves that to it.
  BF_INLINE int place_of_entry(int entry) const {
    return place + place_in<stage<S>.first_loop + stage<S>.mirror_loop>(entry);
  }

  /// What point `m` adds to `place`, and to the index along the axis.
  BF_INLINE int place_of(int m) const {
    if constexpr (stage<S>.mirrors) return place_of_entry(steps_to(m));
    constexpr int stride = stage<S>.stride;
    return place + m * stride;
  }
  BF_INLINE int steps_to(int m) const {
    constexpr int length = stage<S>.length;
    constexpr int weight = stage<S>.weight;
    if constexpr (stage<S>.mirrors) return m == 0 ? table : length - table;
    return m * weight;
  }
  /// Of point `m` along the woven axis.
  BF_INLINE int entry_of(int m) const { return index + steps_to(m); }
  BF_INLINE int table_of(int m) const {
    constexpr int weight = stage<S>.table_weight;
    return table + m * weight;
  }

  /// Whether point `m` of the input is stored; the others are zeros.
  BF_INLINE bool has_input(int m) const {
    constexpr int chirp = stage<S>.before == Step::chirp ? stage<S>.chirp : 0;
    constexpr int length = stage<S>.widens ? stage<S>.length : 0;
    // Going forward, the last entry of the half spectrum is made from the first.
    if constexpr (stage<S>.mirrors && !stage<S>.goes_back) return m == 0 || table != 0;
    return (chirp == 0 || table_of(m) < chirp) && (length == 0 || 2 * (index + steps_to(m)) <= length);
  }

  /// Whether point `m` of the output is kept.
  BF_INLINE bool has_output(int m) const {
    constexpr int chirp = stage<S>.after == Step::chirp ? stage<S>.chirp : 0;
    constexpr bool crops = stage<S>.stores && shape.source.element == Element::real && axis == shape.axes - 1;
    constexpr int length = stage<S>.length;
    // Going back, the last entry of the half spectrum has no point of its own.
    if constexpr (stage<S>.goes_back) return m == 0 || table != 0;
    return (chirp == 0 || table_of(m) < chirp) && (!crops || 2 * (index + steps_to(m)) <= length);
  }

  int place = 0;
  int table = 0;
  int index;
  bool exists = true;
  Point point;
};
