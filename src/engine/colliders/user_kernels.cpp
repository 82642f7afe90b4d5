#include "engine/colliders/user_kernels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "compute/source.hpp"
#include "core/embedded.hpp"

namespace balls {
namespace {

// The name goes into a #line mark, where it must stay text.
std::string asLineMark(std::string file) {
  std::ranges::replace_if(
      file,
      [](char letter) {
        return letter == '"' || letter == '\\' || letter == '?' || (letter >= 0 && letter < ' ');
      },
      '_');
  return fmt::format("#line 1 \"{}\"\n", file);
}

// The engine's code follows the user's in one program. A helper that has the name of one of its functions,
// types or macros is renamed, so that no later release can clash with it.
std::set<std::string> engineNamesIn(std::string_view source) {
  const std::regex declaration(R"((?:(?:static|INLINE|KERNEL) [^(]*?(?=\b\w+\()|\} (?=\w+;)|#define )(\w+))");
  std::set<std::string> names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    const bool isOffered = file.path.ends_with("/neutron.h") || file.path.ends_with("/flags.h");
    if (isOffered || !file.path.starts_with("kernels/")) continue;
    std::istringstream lines{std::string(file.contents)};
    std::smatch match;
    for (std::string line; std::getline(lines, line);) {
      if (std::regex_search(line, match, declaration, std::regex_constants::match_continuous) &&
          source.find(match.str(1)) != std::string_view::npos)
        names.insert(match.str(1));
    }
  }
  return names;
}

std::string renamedApart(const UserKernel& kernel, std::uint32_t number) {
  std::string before = fmt::format(
      "#define intersect userIntersect{0}\n#define normalAt userNormal{0}\n#define scatter userScatter{0}\n",
      number);
  std::string after = "#undef intersect\n#undef normalAt\n#undef scatter\n";
  for (const std::string& name : engineNamesIn(kernel.source)) {
    before += fmt::format("#define {0} user_{0}\n", name);
    after += fmt::format("#undef {}\n", name);
  }
  return before + asLineMark(kernel.file) + kernel.source + "\n\n" + after;
}

}  // namespace

ComponentProgram assembleProgram(std::span<const Component> components) {
  ComponentProgram program{"#define COMPONENTS\n" + kernelSource("components/neutron.h")};
  // A file is included once, however many components use it, with its entry points renamed apart.
  std::vector<std::string_view> sources;
  const auto include = [&](const UserKernel& kernel, std::string& cases) {
    const auto number =
        static_cast<std::uint32_t>(std::ranges::find(sources, kernel.source) - sources.begin());
    if (number == sources.size()) {
      sources.emplace_back(kernel.source);
      program.preamble += renamedApart(kernel, number);
    }
    const std::string entry = fmt::format(" CASE({})", number);
    if (cases.find(entry) == std::string::npos) cases += entry;
    return number;
  };
  std::string geometries;
  std::string scatterings;
  for (const Component& component : components) {
    program.geometries.push_back(
        component.outline == Outline::user ? include(component.geometryKernel, geometries) : 0);
    program.scatterings.push_back(
        component.scattering == Scattering::user ? include(component.scatteringKernel, scatterings) : 0);
  }
  program.preamble += fmt::format("#define USER_GEOMETRIES(CASE){}\n#define USER_SCATTERINGS(CASE){}\n",
                                  geometries, scatterings);
  return program;
}

}  // namespace balls
