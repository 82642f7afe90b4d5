#include "engine/colliders/user_kernels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compute/source.hpp"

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
      program.preamble += fmt::format(
          "#define intersect userIntersect{0}\n#define normalAt userNormal{0}\n#define scatter "
          "userScatter{0}\n{1}{2}\n\n"
          "#undef intersect\n#undef normalAt\n#undef scatter\n",
          number, asLineMark(kernel.file), kernel.source);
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
