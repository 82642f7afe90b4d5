#pragma once

#include <atomic>
#include <cstdint>

namespace balls {

/// A number that has not been given before. Two things with the same one are copies of each other.
inline std::uint64_t nextRevision() {
  static std::atomic<std::uint64_t> last;
  return ++last;
}

}  // namespace balls
