#pragma once

#include <string>
#include <string_view>

namespace balls {

/// The text of kernels/FILE with its quoted includes filled in, and #line marks so that a build log names
/// the real file and line.
std::string kernelSource(std::string_view file);

}  // namespace balls
