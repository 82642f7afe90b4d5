// Shares a range of indices among work-items in the way that suits the device. A GPU has groups of
// GROUP_SIZE and wants neighbours to touch neighbouring memory. A CPU has groups of one, each with a
// long contiguous run.
#pragma once

// The groups take turns. A pile fills only the first tiles, which in runs would all fall to one thread.
#define FOR_EACH_TILE(i, n) for (uint i = get_group_id(0); i < (n); i += get_num_groups(0))

#if GROUP_SIZE == 1

static uint runStart(uint n, uint worker) {
  return (uint)((ulong)n * worker / get_global_size(0));
}
#define FOR_EACH(i, n) \
  for (uint i = runStart(n, get_global_id(0)), i##End = runStart(n, get_global_id(0) + 1); i < i##End; ++i)
#define FOR_EACH_BY_GROUP FOR_EACH
#define FOR_EACH_FROM_LAST_ITEM FOR_EACH
#define FOR_EACH_UNEVENLY(i, n)                                                                \
  for (uint i##Run = 256 * get_global_id(0); i##Run < (n); i##Run += 256 * get_global_size(0)) \
    for (uint i = i##Run; i < min(i##Run + 256, n); ++i)
#define SYNC_GROUP()
#define TAKE_LOCAL_PLACES(size, count) (((size) += (count)) - (count))
#define OUT_OF_LINE_ON_CPU __attribute__((noinline))

// On a GPU these are good to about the last bit. Intel's driver for CPUs gives only 12 bits.
#undef native_divide
#undef native_recip
#undef native_rsqrt
#undef native_sqrt
#define native_divide(a, b) ((a) / (b))
#define native_recip(x) (1 / (x))
#define native_rsqrt(x) (1 / sqrt(x))
#define native_sqrt sqrt

#else

#define FOR_EACH(i, n) for (uint i = get_global_id(0); i < (n); i += get_global_size(0))
#define FOR_EACH_BY_GROUP FOR_EACH_TILE
// For a loop in which a few stretches have nearly all the work.
#define FOR_EACH_UNEVENLY FOR_EACH
// For a second job in one launch, which then falls to the work-items that the first leaves idle.
#define FOR_EACH_FROM_LAST_ITEM(i, n) \
  for (uint i = get_global_size(0) - 1 - get_global_id(0); i < (n); i += get_global_size(0))
#define SYNC_GROUP() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define TAKE_LOCAL_PLACES(size, count) atomic_add(&(size), count)
#define OUT_OF_LINE_ON_CPU

#endif

// A CPU's compiler needs telling, and Rusticl crashes on a barrier in a function that is not inlined. A
// simulated GPU that runs the code unoptimised cannot take it.
#if GROUP_SIZE > 1 && defined(__NO_INLINE__)
#define INLINE static
#else
#define INLINE static inline __attribute__((always_inline))
#endif

// For a function that takes the SolverContext or the Components first. In the largest kernel NVIDIA's
// compiler would leave some as calls, keep those structs in memory, and then never finish.
#if defined(__NV_CL_C_VERSION) && WITH_BELTS && WITH_EXTRAS
#define IN_CONTEXT INLINE
#else
#define IN_CONTEXT static
#endif

// Told the size of a group, NVIDIA's compiler picks the number of registers itself, and takes far too few.
#ifdef HAS_REGISTER_LIMIT
#define KERNEL kernel void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#endif
