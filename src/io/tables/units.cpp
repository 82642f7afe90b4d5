#include "io/tables/units.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/parse.hpp"

namespace balls {
namespace {

struct KnownUnit {
  std::string_view names;  // each between blanks
  std::string_view own;
  double factor;
};

constexpr std::array<KnownUnit, 23> knownUnits{{{" m metre meter ", "m", 1},
                                                {" km ", "m", 1e3},
                                                {" dm ", "m", 0.1},
                                                {" cm ", "m", 0.01},
                                                {" mm ", "m", 1e-3},
                                                {" µm μm um micron micrometre micrometer ", "m", 1e-6},
                                                {" in inch inches ", "m", 0.0254},
                                                {" ft foot feet ", "m", 0.3048},
                                                {" kg kilogram ", "kg", 1},
                                                {" g gram ", "kg", 1e-3},
                                                {" mg ", "kg", 1e-6},
                                                {" lb ", "kg", 0.45359237},
                                                {" s sec second ", "s", 1},
                                                {" ms ", "s", 1e-3},
                                                {" min ", "s", 60},
                                                {" h ", "s", 3600},
                                                {" c coulomb ", "C", 1},
                                                {" mc ", "C", 1e-3},
                                                {" µc μc uc ", "C", 1e-6},
                                                {" nc ", "C", 1e-9},
                                                {" rad radian 1 ", "rad", 1},
                                                {" deg degree ° ", "rad", std::numbers::pi / 180},
                                                {" rpm ", "rad/s", std::numbers::pi / 30}}};

const KnownUnit* knownUnit(std::string_view unit) {
  std::string name = lowerCase(trimmed(unit));
  const auto find = [&] {
    return std::ranges::find_if(knownUnits, [&](const KnownUnit& known) {
      return known.names.find(" " + name + " ") != std::string_view::npos;
    });
  };
  if (find() == knownUnits.end() && name.size() > 3 && name.ends_with('s')) name.pop_back();
  return find() == knownUnits.end() ? nullptr : &*find();
}

}  // namespace

std::optional<double> unitFactor(std::string_view unit, std::string_view own) {
  const std::size_t slash = unit.find('/');
  const KnownUnit* above = knownUnit(unit.substr(0, slash));
  if (above == nullptr) return {};
  if (slash == std::string_view::npos) return above->own == own ? std::optional(above->factor) : std::nullopt;
  const KnownUnit* below = knownUnit(unit.substr(slash + 1));
  if (below == nullptr || fmt::format("{}/{}", above->own, below->own) != own) return {};
  return above->factor / below->factor;
}

bool isKnownUnit(std::string_view unit) {
  return knownUnit(unit.substr(0, unit.find('/'))) != nullptr;
}

}  // namespace balls
