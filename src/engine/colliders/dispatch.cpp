#include <algorithm>
#include <array>
#include <regex>
#include <set>
#include <sstream>

#include "compute/source.hpp"
#include "core/embedded.hpp"
#include "engine/colliders/parameter_table.hpp"

namespace balls {
namespace {

// The name goes into a #line mark, where it must stay text.
std::string asLineMark(std::string file) {
  for (char& letter : file) {
    if (letter == '"' || letter == '\\' || letter == '?' || (letter >= 0 && letter < ' ')) letter = '_';
  }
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

// The engine keeps a ray's wavelength and material in sd and se. A user's kernel has those two for itself,
// and finds the engine's values in its last argument: see lendSlots in components/dispatch.h.
std::string slotNames(std::string_view wavelength, std::string_view material) {
  return fmt::format(
      "#undef NEUTRON_WAVELENGTH\n#undef NEUTRON_MATERIAL\n#define NEUTRON_WAVELENGTH {}\n#define "
      "NEUTRON_MATERIAL {}\n",
      wavelength, material);
}

std::string renamedApart(const UserKernel& kernel, std::uint32_t number, bool scatters) {
  std::string before = fmt::format(
      "#define intersect userIntersect{0}\n#define normalAt userNormal{0}\n#define scatter userScatter{0}\n",
      number);
  std::string after = "#undef intersect\n#undef normalAt\n#undef scatter\n";
  for (const std::string& name : engineNamesIn(kernel.source)) {
    before += fmt::format("#define {0} user_{0}\n", name);
    after += fmt::format("#undef {}\n", name);
  }
  before += scatters ? slotNames("hit->wavelength", "hit->material")
                     : slotNames("shape.wavelength", "shape.material");
  after += slotNames("neutron.sd", "neutron.se");
  after += fmt::format(
      "#define callScatter{0}(neutron, intersection, hit) "
      "takeSlotsBack(userScatter{0}(lendSlots(neutron, hit), intersection, hit), hit)\n",
      number);
  return before + asLineMark(kernel.file) + kernel.source + "\n\n" + after;
}

// Every built-in kernel is numbered, used or not, so that scenes share one compiled program.
struct BuiltInKernels {
  BuiltInKernels() {
    for (const Surface& surface : oneOfEach<Surface>()) {
      const SurfaceKind& kind = kindOf(surface);
      if (kind.kernel.empty() || std::ranges::count(names, kind.kernel) > 0) continue;
      names.push_back(kind.kernel);
      source += kernelSource(fmt::format("scattering/{}.cl", kind.kernel));
      if (names.size() <= layout::SCATTERING_KERNEL) continue;
      cases.at(kind.isForRays ? 2 : 1)
          .insert(fmt::format("CASE({}, scatter{:c}{})", names.size() - 1, std::toupper(kind.kernel[0]),
                              kind.kernel.substr(1)));
    }
  }

  std::string header = "#define COMPONENTS\n" + kernelSource("components/neutron.h");
  std::vector<std::string_view> names;
  std::string source;
  std::array<std::set<std::string>, 3> cases;  // of geometries, of scatterings, and of those for rays only
};

}  // namespace

void linkKernels(ParameterTable& table, std::span<const Component> components) {
  static const BuiltInKernels builtIn;
  table.preamble = builtIn.header;
  // A file is included once, however many components use it, with its entry points renamed apart.
  std::vector<std::string> sources;
  const auto scatters = [&](const UserKernel& kernel) {
    return std::ranges::any_of(components, [&](const Component& component) {
      const auto* user = std::get_if<UserSurface>(&component.surface);
      return user != nullptr && user->kernel.source == kernel.source;
    });
  };
  const auto include = [&](const UserKernel& kernel) {
    const auto number =
        static_cast<std::uint32_t>(std::ranges::find(sources, kernel.source) - sources.begin());
    if (number == sources.size())
      table.preamble +=
          renamedApart({kernel.file, sources.emplace_back(kernel.source)}, number, scatters(kernel));
    return number;
  };
  const std::vector<std::string_view>& kernels = builtIn.names;
  auto cases = builtIn.cases;
  std::vector<std::uint32_t> geometries;
  for (const Component& component : components) {
    const UserKernel shape = component.outline().kernel;
    geometries.push_back(shape.source.empty() ? 0 : include(shape));
    if (!shape.source.empty()) cases[0].insert(fmt::format("CASE({})", geometries.back()));
    auto number = static_cast<std::uint32_t>(std::ranges::find(kernels, kindOf(component.surface).kernel) -
                                             kernels.begin());
    if (const auto* user = std::get_if<UserSurface>(&component.surface)) {
      const std::uint32_t own = include(user->kernel);
      cases[1].insert(fmt::format("CASE({}, callScatter{})", number += own, own));
    }
    table.rows[geometries.size() - 1].scattering = number;
  }
  for (layout::Primitive& primitive : table.primitives) primitive.geometry += geometries[primitive.component];
  table.preamble += fmt::format(
      "{}#define USER_GEOMETRIES(CASE) {}\n#define SCATTERINGS(CASE) {}\n#define RAY_SCATTERINGS(CASE) {}\n",
      builtIn.source, fmt::join(cases[0], " "), fmt::join(cases[1], " "), fmt::join(cases[2], " "));
}

}  // namespace balls
