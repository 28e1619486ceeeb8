// Errors, and the types that all calls share.
#ifndef BRICKFIELD_C_BASICS_H
#define BRICKFIELD_C_BASICS_H

// NOLINTBEGIN(modernize-*)
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BF_API extern "C" __attribute__((visibility("default")))
#else
#define BF_API __attribute__((visibility("default")))
#endif

// Errors

typedef int bf_status;
enum {
  BF_SUCCESS,
  BF_ERROR,          ///< The call was refused, or could not be done.
  BF_OUT_OF_MEMORY,  ///< This process alone could not allocate. What ranks lack together is a `BF_ERROR`.
  BF_INTERNAL_ERROR  ///< A fault of the library or the system.
};

/// The message of this thread's last failure, or "". It stays valid until this thread's next failure.
BF_API const char* bf_last_error(void);

// Types and kinds

/// An index, an extent or a stride, counted in elements. Lists of them have the slowest axis first.
typedef int64_t bf_index;
enum { BF_MAX_AXES = 40 };

/// The type of an element. `BF_C32` and `BF_BC32` are pairs of `BF_F16` and of `BF_BF16`.
typedef int bf_type;
enum { BF_DEFAULT_TYPE = -1, BF_F32, BF_F64, BF_F16, BF_BF16, BF_C64, BF_C128, BF_C32, BF_BC32 };

/// Integers of 32 and 64 bits, signed and unsigned. They are types only for atomics, waits and reductions.
enum { BF_I32 = 16, BF_I64, BF_U32, BF_U64 };

/// What a transform does along one axis.
typedef int bf_kind;
enum {
  BF_DFT,
  BF_DCT1,
  BF_DCT2,
  BF_DCT3,
  BF_DCT4,
  BF_DST1,
  BF_DST2,
  BF_DST3,
  BF_DST4,
  BF_HALFCOMPLEX,
  BF_HARTLEY,
  BF_NONE,  ///< A batch.
  BF_WHOLE  ///< A batch of which each line ends on one rank and device.
};

/// The bytes in one element.
BF_API bf_status bf_type_size(bf_type type, bf_index* bytes);

/// "c128", "dct2" and so on, or "unknown".
BF_API const char* bf_type_name(bf_type type);
BF_API const char* bf_kind_name(bf_kind kind);
// NOLINTEND(modernize-*)

#endif
