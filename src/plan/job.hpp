#pragma once

#include <optional>
#include <vector>

#include "plan/axes.hpp"
#include "plan/pass.hpp"

namespace brickfield {

/// How a source and a target share memory.
enum class Sharing {
  none,
  same_places,  ///< Where they do, each row of the target takes the place of the same row of the source.
  any,
};

/// Transforms along some axes of one box, on one device, from one view to another.
struct Job {
  Device device;
  View source;
  View target;
  /// All but the real axis. A reproducible engine takes them in this order.
  std::vector<int> axes{};
  /// The axis that is halved first going forward and restored last going back, or -1.
  int real_axis = -1;
  bool inverse = false;
  double scale = 1;
  /// Follows the transform along its axis, which must then be the job's only one.
  std::optional<Twiddle> twiddle{};
  Sharing sharing = Sharing::none;
  /// Whether passes may keep their results in the source, and in the target before the last.
  bool may_use_source = false;
  bool may_use_target = true;
  /// As in `Axes`.
  std::vector<Kind> kinds{};

  Kind kind(int axis) const { return kind_along(kinds, axis); }

  /// The side whose type and extents the data has between passes: the complex one, if there is one.
  const View& tile_side() const { return is_complex(target.type) ? target : source; }
  bool may_keep_in_source() const { return may_use_source && can_keep_in(source); }
  bool may_keep_in_target() const { return may_use_target && can_keep_in(target); }
  bool can_keep_in(const View& view) const { return view.type == tile_side().type && !view.encoding.narrow; }
};

/// Turns jobs into passes, and hands out one device's scratch memory for what lies between them.
class JobPlanner {
 public:
  JobPlanner(const Engine& engine, Buffer scratch) : engine_(engine), scratch_(scratch) {}

  void add(Job job);

  std::vector<Pass> passes;
  Index scratch_bytes = 0;

 private:
  // job.cpp: axes that fit tiles, whole or in factors.
  void add_tiled(Job job);
  void emit(Pass pass);
  View borrow(Type type, const Indices& extents, const std::vector<int>& order);

  // long_lines.cpp: axes that do not, as longer jobs of those that do.
  bool is_long(const Job& job, int axis) const;
  bool is_long_real(const Job& job) const;
  bool is_long_prime(const Job& job, int axis) const;
  bool is_short(Index points, Type type) const;
  bool is_alone(const Job& job, int axis) const;
  void add_apart(const Job& job, int axis, bool first);
  void add_long_line(const Job& job, int axis);
  void add_packed_real(const Job& job, const View& packed);
  void add_widened_real(const Job& job);
  void add_bluestein(const Job& job, int axis);
  void add_in_two_digits(const Job& job, int axis, Index high);

  /// A DFT along one axis, between two views that nothing else needs.
  static Job along(const Job& job, int axis, View source, View target, bool inverse);
  static Pass pointwise(const Job& job, View source, View target, std::optional<Multiply> multiply, double scale = 1);

  // long_kinds.cpp: the same for real kinds.
  bool is_long_kind(const Job& job, int axis) const;
  void add_long_kind(const Job& job, int axis);

  Engine engine_;
  Buffer scratch_;
  Index borrowed_ = 0;
};

}  // namespace brickfield
