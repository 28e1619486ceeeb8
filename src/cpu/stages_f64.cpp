// One file for each precision, so that they compile side by side.

#include "cpu/targets.hpp"

#define BF_REAL double
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/stages_f64.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stages-inl.hpp"

#if HWY_ONCE
template <>
void brickfield::cpu::add_stage_kernels<double>(Simd simd, Kernels& kernels) {
  BF_FOR_SIMD(simd, add_stages)(kernels);
}
#endif
