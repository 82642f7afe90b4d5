// Goes before all else in every program, and END_OF_PROGRAM after it, so that it holds for users' kernels
// too.
#pragma once

// Intel's compiler for GPUs (22.43) crashes on a large kernel if it leaves some functions as subroutines.
#if defined(cl_intel_subgroups) && GROUP_SIZE > 1 && !defined(__NO_INLINE__)
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#define END_OF_PROGRAM _Pragma("clang attribute pop")
#else
#define END_OF_PROGRAM
#endif
