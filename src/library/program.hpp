#pragma once

#include <filesystem>

namespace balls {

/// The program `balls` that came with this library or Python module, or else its bare name, for the path.
std::filesystem::path companionProgram();

}  // namespace balls
