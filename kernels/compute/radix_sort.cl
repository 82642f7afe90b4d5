// One pass of a stable sort, by the digit at `shift`. A work-item owns a stretch of the values, and its own
// column of the counts.
#include "work.h"

#define DIGITS (1U << DIGIT_BITS)
#define OWN(digit) places[(digit)*GROUP_SIZE + get_local_id(0)]

KERNEL countDigits(global const ulong* values, const uint count, const uint shift, const uint stretch,
                   global uint* counts) {
  local uint places[DIGITS * GROUP_SIZE];
  const uint stretches = (count + stretch - 1) / stretch;
  FOR_EACH (own, stretches) {
    for (uint digit = 0; digit < DIGITS; ++digit) OWN(digit) = 0;
    for (uint k = own * stretch; k < min(own * stretch + stretch, count); ++k)
      OWN((values[k] >> shift) % DIGITS)++;
    for (uint digit = 0; digit < DIGITS; ++digit) counts[digit * stretches + own] = OWN(digit);
  }
}

// `starts` are the prefix sums of those counts.
KERNEL scatterDigits(global const ulong* values, const uint count, const uint shift, const uint stretch,
                     global const uint* starts, global ulong* sorted) {
  local uint places[DIGITS * GROUP_SIZE];
  const uint stretches = (count + stretch - 1) / stretch;
  FOR_EACH (own, stretches) {
    for (uint digit = 0; digit < DIGITS; ++digit) OWN(digit) = starts[digit * stretches + own];
    for (uint k = own * stretch; k < min(own * stretch + stretch, count); ++k) {
      const ulong value = values[k];
      sorted[OWN((value >> shift) % DIGITS)++] = value;
    }
  }
}
