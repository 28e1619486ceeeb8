#pragma once

#include <memory>
#include <vector>

#include "brickfield/plan.hpp"

namespace brickfield {

/// What a forward transform reads. A real one gives `n / 2 + 1` complex entries on its last axis.
enum class Domain { complex, real };

enum class Placement { in_place, out_of_place };

/// Planar data lies in two buffers with one layout, whose strides count real numbers.
enum class ComplexStorage { interleaved, planar };

enum class WorkspacePlacement { automatic, external };

/// The two buffers of planar data.
struct Planes {
  void* real;
  void* imaginary;
};

struct ConstPlanes {
  ConstPlanes(const void* real, const void* imaginary) : real(real), imaginary(imaginary) {}
  ConstPlanes(const Planes& planes) : ConstPlanes(planes.real, planes.imaginary) {}

  const void* real;
  const void* imaginary;
};

/// DFTs of one strided buffer on one device, with the parameters, defaults and layout rules of oneMKL's descriptor.
///
///     Descriptor descriptor{f64, Domain::real, {4, 6}};
///     descriptor.set_backward_scale(1.0 / 24);
///     descriptor.commit();
///     descriptor.compute_forward(data);  // in place: 4 rows of 8 doubles
///
/// Entry `k` of transform `m` lies at `strides[0] + sum(k[j] * strides[j + 1]) + m * distance`, counted in the elements
/// of its domain. The forward domain is the one that `compute_forward` reads and `compute_backward` writes.
///
/// Each setter but `set_workspace` leaves the descriptor uncommitted; one that throws changes nothing. A copy starts
/// with the same plan and workspace, and is set and committed on its own.
class BRICKFIELD_API Descriptor {
 public:
  /// `precision` is `f32` or `f64`. `lengths` lists the slowest axis first.
  Descriptor(Type precision, Domain domain, Indices lengths);

  Type precision() const { return precision_; }
  Domain domain() const { return domain_; }
  const Indices& lengths() const { return lengths_; }
  int dimension() const { return static_cast<int>(lengths_.size()); }

  /// Default: 1.
  Index number_of_transforms() const { return number_of_transforms_; }
  void set_number_of_transforms(Index count);

  /// The offset, then a stride for each axis. Default: offset 0 and C order. Real rows are padded to `2 (n / 2 + 1)`
  /// numbers by default, even out of place.
  const Indices& forward_strides() const { return forward_strides_; }
  const Indices& backward_strides() const { return backward_strides_; }
  void set_forward_strides(const Indices& strides);
  void set_backward_strides(const Indices& strides);

  /// From one transform to the next. Default: 0, so several transforms need them set.
  Index forward_distance() const { return forward_distance_; }
  Index backward_distance() const { return backward_distance_; }
  void set_forward_distance(Index distance);
  void set_backward_distance(Index distance);

  /// Factors for each direction's result. Default: 1.
  double forward_scale() const { return forward_scale_; }
  double backward_scale() const { return backward_scale_; }
  void set_forward_scale(double scale);
  void set_backward_scale(double scale);

  /// Default: in place. Out of place, the input survives.
  Placement placement() const { return placement_; }
  void set_placement(Placement placement);

  /// Default: interleaved. Only the complex domain can be planar.
  ComplexStorage complex_storage() const { return complex_storage_; }
  void set_complex_storage(ComplexStorage storage);

  /// Default: automatic, which `commit` allocates. An external workspace is supplied after each `commit`.
  WorkspacePlacement workspace_placement() const { return workspace_placement_; }
  void set_workspace_placement(WorkspacePlacement placement);

  /// Where the buffers and an external workspace lie. Default: `host`.
  Device device() const { return device_; }
  void set_device(Device device);

  /// As `Options::threads`. Default: 0.
  int threads() const { return threads_; }
  void set_threads(int threads);

  /// Checks the layouts and plans. On a GPU, computing then queues work on `stream`; the CPU ignores it. Work that is
  /// still queued from an earlier commit ends correctly. If it throws, the descriptor is uncommitted.
  void commit(Stream stream = nullptr);

  /// `set_device`, then `commit`.
  void commit(Device device, Stream stream = nullptr);

  bool is_committed() const { return committed_ != nullptr; }

  /// That of the last `commit` that succeeded.
  Stream stream() const { return stream_; }

  /// What `set_workspace` needs, perhaps 0. Only a committed descriptor knows.
  Index workspace_external_bytes() const;

  /// Lends memory of any alignment to all computations until the next setter or `commit`. They must then not overlap
  /// in time; give each thread a copy of the descriptor with a workspace of its own.
  void set_workspace(void* memory, Index bytes);

  /// Each call must suit the placement and the storage. It allocates nothing. Out of place, entries may share an
  /// address in the domain that it reads.
  void compute_forward(void* data) const;
  void compute_forward(const void* input, void* output) const;
  void compute_forward(Planes data) const;
  void compute_forward(ConstPlanes input, Planes output) const;

  void compute_backward(void* data) const;
  void compute_backward(const void* input, void* output) const;
  void compute_backward(Planes data) const;
  void compute_backward(ConstPlanes input, Planes output) const;

 private:
  struct Committed;

  void uncommit();
  const Committed& committed(const char* call) const;
  template <bool is_backward, Placement placement, ComplexStorage storage>
  void compute(ConstPlanes input, Planes output) const;
  [[noreturn]] void refuse(bool is_backward, Placement placement, ComplexStorage storage, ConstPlanes input,
                           Planes output) const;

  Type precision_;
  Domain domain_;
  Indices lengths_;
  Index number_of_transforms_ = 1;
  Indices forward_strides_;
  Indices backward_strides_;
  Index forward_distance_ = 0;
  Index backward_distance_ = 0;
  double forward_scale_ = 1;
  double backward_scale_ = 1;
  Placement placement_ = Placement::in_place;
  ComplexStorage complex_storage_ = ComplexStorage::interleaved;
  WorkspacePlacement workspace_placement_ = WorkspacePlacement::automatic;
  Device device_ = host;
  int threads_ = 0;
  Stream stream_ = nullptr;
  std::shared_ptr<const Committed> committed_;
  /// The caller's workspace, if the plan needs any and it has been supplied.
  std::vector<WorkArea> areas_;
};

}  // namespace brickfield
