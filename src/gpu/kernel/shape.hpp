// What a GPU kernel is specialised for, and what it is given at launch. The host fills these in and the device reads
// them, so like the steps this header has no guard and includes nothing.

inline constexpr int most_terms = 10;
inline constexpr int most_loops = 64;
inline constexpr int most_pass_axes = 64;

/// One digit of an index, as a distance in shared memory: `index % range / divisor % radix * stride`. A `range` or
/// `radix` of 0 stands for none.
struct Term {
  int range, divisor, radix, stride;
};

/// One of the nested loops that a stage deals out to the block's threads, the innermost first.
struct Loop {
  int extent;
  int axis;
  /// What a step adds to the index along the axis, and to the index into the stage's tables.
  int weight, table_weight;
  /// Whether each block of a cluster takes every so many of its steps, starting from its own rank.
  bool is_shared;
  Term terms[most_terms];
};

/// What a stage does to each point before or after its butterfly.
enum class Step {
  none,
  twiddle,
  /// Multiplies by the chirp. Points beyond it are zeros before the butterfly, and dropped after it.
  chirp,
  /// Multiplies by the chirp's spectrum and starts on the way back with a second butterfly.
  convolve,
};

/// Butterflies along one axis of the tile. Stages work in place in shared memory, with a barrier between each two.
struct Stage {
  int radix;
  int axis;
  /// What the next point of a butterfly adds to its place in shared memory, to the index along the axis, and to the
  /// index into the tables.
  int stride, weight, table_weight;
  /// Whether it reads the source, and whether it writes the target.
  bool loads, stores;
  /// Instead of butterflies, the step of `steps/real.hpp`. Loop `mirror_loop` counts its pairs.
  bool mirrors;
  int mirror_loop;
  /// Whether that step comes before the butterflies.
  bool goes_back;
  /// Whether it stores one real number of a woven target in each thread, in their order. It counts them with
  /// `mirror_loop`.
  bool unweaves;
  /// Whether its input is the half spectrum of a real line that is not packed.
  bool widens;
  /// Whether the pass's `Twiddle` follows.
  bool joins;
  Step before, after;
  /// The length of the chirp, or of the real line as it is transformed.
  int chirp, length;
  /// Where its twiddles and its other factors begin among the kernel's constants.
  int twiddles, factors;
  /// Its loops, among the kernel's.
  int first_loop, loops;
};

/// A woven side is real, and has the strands of a real kind along `Shape::woven_axis`.
enum class Element { complex, real, real_pairs, woven };

/// How real numbers are stored.
enum class Format { plain, half, brain };

/// As in `plan/scheme.hpp`.
struct Strand {
  int count, first, gap, start, step, sign;
};

/// How the source or the target is addressed.
struct Side {
  Element element;
  /// An axis whose stride is one element, or -1.
  int contiguous;
  Format format;
  bool is_planar;
  Strand strands[2];
  /// Where the factors of a woven side begin among the kernel's constants, or -1.
  int factors;
  bool in_pieces;
  /// For a side in pieces: how many ranges their bounds cut each axis into.
  int ranges[most_pass_axes];
};

enum class Factor { none, table, mirror };

struct Shape {
  int axes;
  /// The launch bounds. The second counts blocks on a multiprocessor for NVIDIA, and warps on a quarter of one for AMD.
  int threads, occupancy;
  /// The blocks that share a tile. The first stage deals its outputs out to them in turn, and the others stay local.
  int cluster;
  /// The complex numbers in a block's shared memory, gaps included.
  int tile_places;
  Side source, target;
  /// Or -1.
  int woven_axis;
  /// 0 for a pass without transforms.
  int stages;
  int tile[most_pass_axes];
  bool is_transformed[most_pass_axes];
  /// The `Roots::shift` of the pass's `Twiddle`, or 0 if the constants have all its roots, from `roots` on. In a
  /// mirror pass, `roots` is the `mirror_period`.
  int root_shift, roots;
  /// For a pass without transforms.
  Factor factor;
  int factor_axis;
  bool has_long_indices;
};

/// The launch argument is a list of 64-bit words: these, and then one list for each `PerAxis`.
enum Word {
  /// For one piece, the address of index 0. For several, the address of their map.
  source_word,
  target_word,
  /// For a planar side of one piece, the bytes from a real part to its imaginary part.
  source_plane_word,
  target_plane_word,
  /// Whether complex elements, or pairs of reals, can be moved whole.
  source_aligned_word,
  target_aligned_word,
  constants_word,
  /// The coarse and fine `Roots` of the pass's `Twiddle`, in double precision.
  coarse_word,
  fine_word,
  bias_word,
  /// The bits of a double.
  scale_word,
  inverse_word,
  /// For a pass without transforms: its indices, and half the length of a mirrored line.
  count_word,
  half_word,
  leading_words,
};

enum PerAxis {
  extent_list,
  source_extent_list,
  tile_count_list,
  source_stride_list,
  target_stride_list,
  weight_list,
  axis_lists
};

/// The entries that a map has for the bounds of so many ranges: a power of two, for a search without branches.
constexpr int bound_slots(int ranges) { return ranges <= 1 ? 1 : 2 * bound_slots((ranges + 1) / 2); }

/// A piece's entry in a map has the addresses of its two planes, the offset of index 0, and then its strides.
inline constexpr int piece_words = 3;

/// The addresses that one launch writes into a map.
inline constexpr int addresses_per_launch = 448;
