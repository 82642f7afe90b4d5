#include "compute/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "core/embedded.hpp"

namespace balls {
namespace {

// The first mention of a header may lie in a branch of #if that the compiler drops, so every mention is
// filled in, and "#pragma once" becomes a guard.
// NOLINTNEXTLINE(misc-no-recursion): includes nest
void appendFile(std::string_view file, std::string& source) {
  constexpr std::string_view include = "#include \"";
  const std::string path = fmt::format("kernels/{}", file);
  std::string guard = "INCLUDED_" + std::string(file);
  std::ranges::replace_if(
      guard, [](char letter) { return letter == '/' || letter == '.'; }, '_');
  source += fmt::format("#ifndef {0}\n#define {0}\n#line 1 \"{1}\"\n", guard, path);

  std::istringstream lines{std::string(embeddedFile(path))};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.starts_with(include)) {
      appendFile(line.substr(include.size(), line.rfind('"') - include.size()), source);
    } else {
      source += line == "#pragma once" ? "\n" : line + "\n";
    }
    if (line.starts_with(include) || line.starts_with("#el") || line.starts_with("#endif")) {
      source += fmt::format("#line {} \"{}\"\n", number + 1, path);
    }
  }
  source += "#endif\n";
}

}  // namespace

std::string kernelSource(std::string_view file) {
  std::string source;
  appendFile(file, source);
  return source;
}

}  // namespace balls
