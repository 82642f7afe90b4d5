// Approximate division and roots, for arguments that are never denormal, such as masses and radii. NVIDIA's
// built-in ones allow for those, which takes four instructions in place of one.
#pragma once
#include "work.h"

#ifdef __NV_CL_C_VERSION
INLINE float quickRecip(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

INLINE float quickRsqrt(float x) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

#define quickDivide(a, b) ((a)*quickRecip(b))
#else
#define quickRecip native_recip
#define quickRsqrt native_rsqrt
#define quickDivide native_divide
#endif
