// The files of this folder are compiled as both C++ and OpenCL C, so that host and device agree on every
// struct.
#pragma once

#ifdef __OPENCL_VERSION__
#define BEGIN_LAYOUT
#define END_LAYOUT
typedef long slong;
#else
// Padding is an error, since drivers disagree on it. Fill the gap with a member named `unused`.
#define BEGIN_LAYOUT \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpadded\"") namespace balls::layout {
#define END_LAYOUT \
  }                \
  _Pragma("GCC diagnostic pop")
#include <cstdint>
namespace balls::layout {
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;
using slong = std::int64_t;
struct alignas(8) int2 {
  std::int32_t x, y;
};
struct alignas(8) uint2 {
  uint x, y;
};
struct alignas(8) float2 {
  float x, y;
};
struct alignas(16) float4 {
  float x, y, z, w;
};
}  // namespace balls::layout
#endif
