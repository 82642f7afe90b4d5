#pragma once

#include "rays/histories.hpp"

namespace balls {

struct TraceOptions {
  bool keep = false;        ///< every ray's row, in place of the totals alone
  bool records = false;     ///< when they are kept
  std::uint32_t chunk = 0;  ///< the most rays at a time; 0 suits the device
  std::uint32_t hitMask = detectedMask;
};

}  // namespace balls
