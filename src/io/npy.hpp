// NumPy's .npy and .npz formats, for little-endian numbers in C order.
#pragma once

#include <filesystem>

#include "core/arrays.hpp"

namespace balls {

std::string encodeNpy(const Array& array);
Array decodeNpy(std::string bytes);

/// As numpy.savez would, and atomically.
void writeNpz(const std::filesystem::path& path, Arrays arrays);

/// All of its arrays, or `only` one. Checks each against its checksum.
Arrays readNpz(const std::filesystem::path& path, std::string_view only = "");

}  // namespace balls
