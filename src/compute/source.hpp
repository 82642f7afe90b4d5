#pragma once

#include <string>
#include <string_view>

namespace balls {

/// The text of kernels/FILE with its quoted includes filled in, and #line marks so that a build log names
/// the real file and line.
std::string kernelSource(std::string_view file);

/// All that is compiled for kernels/FILE, with `preamble` before it.
std::string programSource(std::string_view preamble, std::string_view file);

/// NVIDIA's compiler ignores #line. This rewrites each "<kernel>:N" in its log as the marks in `source` say.
std::string withSourcePlaces(const std::string& log, const std::string& source);

}  // namespace balls
