#pragma once

#include <filesystem>

#include "core/arrays.hpp"

namespace balls {

/// As numpy.savez would, and atomically.
void writeNpz(const std::filesystem::path& path, Arrays arrays);

/// Checks each array against its checksum.
Arrays readNpz(const std::filesystem::path& path);

}  // namespace balls
