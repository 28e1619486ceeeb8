#pragma once

#include <complex>
#include <cstdint>
#include <type_traits>

#include "brickfield/symmetric.hpp"

// Operations on another rank's symmetric memory, or on this rank's. Each checks its arguments on this rank alone.
// The local buffer of a put or get is host memory or, for symmetric memory on a GPU, also memory of that GPU.
namespace brickfield {

/// When an operation takes place.
struct When {
  enum class Mode {
    now,          ///< On return, the source of a put may be used again, and the data of a get is there.
    nonblocking,  ///< Neither holds before `Team::quiet`.
    on_stream,    ///< Between the earlier and the later work of `stream`. Only for memory on a GPU.
  };
  Mode mode = Mode::now;
  Stream stream = nullptr;
};

inline constexpr When nonblocking{When::Mode::nonblocking};
constexpr When on_stream(Stream stream) { return {When::Mode::on_stream, stream}; }

/// `count` runs of `bytes`, whose starts are so many bytes apart in the symmetric memory and in the local buffer.
struct Runs {
  Index count = 1;
  Index bytes = 0;
  Index remote_stride = 0;
  Index local_stride = 0;
};

/// Puts arrive in any order, and have arrived only after `Team::quiet` or `Team::barrier`.
BRICKFIELD_API void put(Place to, const void* from, const Runs& runs, int rank, When when = {});
inline void put(Place to, const void* from, Index bytes, int rank, When when = {}) {
  put(to, from, Runs{1, bytes, bytes, bytes}, rank, when);
}

BRICKFIELD_API void get(void* to, Place from, const Runs& runs, int rank, When when = {});
inline void get(void* to, Place from, Index bytes, int rank, When when = {}) {
  get(to, from, Runs{1, bytes, bytes, bytes}, rank, when);
}

/// A put, and then an update of a 64-bit variable on the same rank, in memory of the same team and device. A rank that
/// sees the update sees the data.
BRICKFIELD_API void put_signal(Place to, const void* from, Index bytes, Place signal, std::uint64_t value, SignalOp op,
                               int rank, When when = {});

template <class T>
constexpr Scalar scalar_of() {
  static_assert(sizeof(T) >= 4 && !std::is_same_v<T, long double> &&
                    (std::is_arithmetic_v<T> || std::is_same_v<T, std::complex<float>> ||
                     std::is_same_v<T, std::complex<double>>),
                "Use an integer of 32 or 64 bits, float, double, or std::complex of one of those two.");
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
  if (!std::is_integral_v<T>) return sizeof(T) == 8 ? Scalar::c64 : Scalar::c128;
  if (std::is_signed_v<T>) return sizeof(T) == 4 ? Scalar::i32 : Scalar::i64;
  return sizeof(T) == 4 ? Scalar::u32 : Scalar::u64;
}

/// Applies `op` to a variable that is aligned to its size, indivisibly with other atomics of its type and with signals;
/// but where a rank is reached through MPI, only with those of the same `op` and with `fetch`.
/// `value` is read by all but `fetch`, and `expected` by `compare_swap`. Unless `old` is null, the call waits and
/// stores the value from before there; it cannot then be on a stream.
BRICKFIELD_API void atomic(Place variable, Scalar type, Atomic op, const void* value, const void* expected, void* old,
                           int rank, When when = {});

/// Like a put, it is complete after `Team::quiet`.
template <class T>
void atomic(Place variable, Atomic op, T value, int rank, When when = {}) {
  atomic(variable, scalar_of<T>(), op, &value, nullptr, nullptr, rank, when);
}

/// Returns the value from before.
template <class T>
T fetch_atomic(Place variable, Atomic op, T value, int rank) {
  T old{};
  atomic(variable, scalar_of<T>(), op, &value, nullptr, &old, rank);
  return old;
}

/// Stores `value` if the variable is `expected`. Returns the value from before.
template <class T>
T compare_swap(Place variable, T expected, std::type_identity_t<T> value, int rank) {
  T old{};
  atomic(variable, scalar_of<T>(), Atomic::compare_swap, &value, &expected, &old, rank);
  return old;
}

/// Whether an integer variable of this rank stands to `value` as `compare` says.
BRICKFIELD_API bool poll(Place variable, Scalar type, Compare compare, const void* value);

/// Waits until it does, or makes a stream wait. What was put before a signal is then visible.
BRICKFIELD_API void wait_until(Place variable, Scalar type, Compare compare, const void* value, When when = {});

/// The type has to be named, unless it is that of a signal.
template <class T = std::uint64_t>
bool poll(Place variable, Compare compare, std::type_identity_t<T> value) {
  return poll(variable, scalar_of<T>(), compare, &value);
}
template <class T = std::uint64_t>
void wait_until(Place variable, Compare compare, std::type_identity_t<T> value, When when = {}) {
  wait_until(variable, scalar_of<T>(), compare, &value, when);
}

}  // namespace brickfield
