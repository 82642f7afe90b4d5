#pragma once

#include <cstddef>
#include <functional>

namespace balls {

/// Calls `work` for ranges of at most `size` that together cover 0 to `count`, on all the host's cores. The
/// ranges do not depend on the number of cores.
void forRanges(std::size_t count, std::size_t size,
               const std::function<void(std::size_t first, std::size_t end)>& work);

}  // namespace balls
