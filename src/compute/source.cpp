#include "compute/source.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace balls {
namespace {

// A mention of a header may lie in a branch of #if that the compiler drops, so "#pragma once" becomes a
// guard, and a header is filled in again unless it is among `present`: those of this branch and the ones
// around it. NOLINTNEXTLINE(misc-no-recursion): includes nest
void appendFile(std::string_view file, std::string& source, std::vector<std::string>& present) {
  if (std::ranges::find(present, file) != present.end()) return;
  present.emplace_back(file);
  std::vector<std::size_t> presentBeforeIf;
  constexpr std::string_view include = "#include \"";
  const std::string path = fmt::format("kernels/{}", file);
  std::string guard = "INCLUDED_" + std::string(file);
  std::ranges::replace_if(
      guard, [](char letter) { return letter == '/' || letter == '.'; }, '_');
  source += fmt::format("#ifndef {0}\n#define {0}\n#line 1 \"{1}\"\n", guard, path);

  if (embeddedFile(path).empty()) throw Error("'{}' is not built into this program", path);
  std::istringstream lines{std::string(embeddedFile(path))};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const bool endsBranch = line.starts_with("#el") || line.starts_with("#endif");
    if (line.starts_with("#if")) presentBeforeIf.push_back(present.size());
    if (endsBranch) present.resize(presentBeforeIf.back());
    if (line.starts_with("#endif")) presentBeforeIf.pop_back();
    if (line.starts_with(include)) {
      appendFile(line.substr(include.size(), line.rfind('"') - include.size()), source, present);
    } else {
      source += line == "#pragma once" ? "\n" : line + "\n";
    }
    if (line.starts_with(include) || endsBranch) {
      source += fmt::format("#line {} \"{}\"\n", number + 1, path);
    }
  }
  source += "#endif\n";
}

}  // namespace

std::string kernelSource(std::string_view file) {
  std::string source;
  std::vector<std::string> present;
  appendFile(file, source, present);
  return source;
}

std::string programSource(std::string_view preamble, std::string_view file) {
  return fmt::format("{}#line 1 \"<generated>\"\n{}\n{}END_OF_PROGRAM\n", kernelSource("prelude.h"), preamble,
                     kernelSource(file));
}

std::string withSourcePlaces(const std::string& log, const std::string& source) {
  constexpr std::string_view mark = "#line ";
  constexpr std::string_view unnamed = "<kernel>:";
  std::vector<std::string> places;
  std::istringstream lines(source);
  std::string file = "<generated>";
  long number = 1;
  for (std::string line; std::getline(lines, line);) {
    places.push_back(fmt::format("{}:{}", file, number++));
    if (const auto quote = line.find('"'); line.starts_with(mark) && quote != std::string::npos) {
      number = std::strtol(line.c_str() + mark.size(), nullptr, 10);
      file = line.substr(quote + 1, line.rfind('"') - quote - 1);
    }
  }
  std::string result = log;
  for (auto at = result.find(unnamed); at != std::string::npos; at = result.find(unnamed, at + 1)) {
    char* end = nullptr;
    const std::size_t line = std::strtoul(&result[at + unnamed.size()], &end, 10);
    if (line > 0 && line <= places.size())
      result.replace(at, static_cast<std::size_t>(end - &result[at]), places[line - 1]);
  }
  return result;
}

}  // namespace balls
