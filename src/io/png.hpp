#pragma once

#include <filesystem>

#include "core/image.hpp"

namespace balls {

void writePng(const std::filesystem::path& path, const Image& image);

}  // namespace balls
