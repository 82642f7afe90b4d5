#include "io/optics_table.hpp"

#include <algorithm>

namespace balls {
namespace {

constexpr Range lightBand{60, 820};
constexpr std::size_t mostSources = 1000;

void readCurve(TomlTable& table, std::string_view key, ByWavelength& curve, double least, double most) {
  if (!table.has(key)) return;
  if (!table.isList(key)) return table.read(key, curve.emplace_back(lightBand.low, 0).y, least, most);
  table.read(key, curve);
  for (std::size_t k = 0; k < curve.size(); ++k) {
    if (k > 0 && curve[k].x <= curve[k - 1].x)
      table.fail(key, "expected [[nm, value], ...] with rising wavelengths");
    if (curve[k].y < least || curve[k].y > most)
      table.fail(key, fmt::format("expected values from {} to {}", least, most));
  }
}

Material readMaterial(TomlTable& table, const std::vector<Material>& earlier) {
  Material material;
  table.require("name");
  table.read("name", material.name);
  if (earlier.size() == maxMaterials)
    table.fail("name", fmt::format("a scene may have {} materials at most", maxMaterials));
  const std::string& name = material.name = lowerCase(trimmed(material.name));
  if (name.empty() || name == "vacuum" ||
      std::ranges::any_of(earlier, [&](const Material& other) { return other.name == name; }))
    table.fail("name", "each material needs a name of its own, other than 'vacuum'");
  readCurve(table, "index", material.index, 0.1, 100);
  readCurve(table, "absorption-length", material.absorptionLength, 1e-12, 1e12);
  readCurve(table, "scattering-length", material.scatteringLength, 1e-12, 1e12);
  readCurve(table, "reemission", material.reemission, 0, 1);
  table.read("emission", material.emission, lightBand.low, lightBand.high);
  table.read("light-yield", material.lightYield, 0, 1e15);
  table.read("decay-time", material.decayTime, 0, 1e9);
  table.read("cerenkov-yield", material.cerenkovYield, 0, 1e15);
  return material;
}

Source readSource(TomlTable& table, glm::dvec2 worldSize) {
  Source source;
  table.choose("particle", source.particle, particleNames);
  table.text("count", [&](std::string_view text) { source.count = parseCount(text, maxRays); });
  table.require("position");
  table.read("position", source.position);
  table.read("direction", source.direction);
  table.choose("profile", source.profile, profileNames);
  table.read("spread", source.spread, 0, source.profile == Profile::cosine ? 90 : 180);
  table.read("width", source.width, 0, 1e9);
  for (const double side : {-0.5, 0.5}) {
    const glm::dvec2 end =
        (source.position + rotated({0, side * source.width}, source.direction)) / worldSize;
    if (std::min(end.x, end.y) < -1e-9 || std::max(end.x, end.y) > 1 + 1e-9)
      table.fail("position", "a source must lie within the world, over all its width");
  }
  table.read("pulse", source.pulse, 0, 1e9);
  if (source.particle == Particle::light) {
    table.read("wavelength", source.wavelength, lightBand.low, lightBand.high);
    table.choose("polarisation", source.polarisation, polarisationNames);
    return source;
  }
  source.wavelength = {0.6, 8.2};
  table.read("wavelength", source.wavelength, 0.01, 1000);
  table.read("temperature", source.temperature, 0, 1e9);
  if (source.temperature > 0 && source.maxwellianShare() < 1e-3)
    table.fail("wavelength",
               "under a thousandth of the neutrons of that temperature lie in this range. Widen it");
  return source;
}

}  // namespace

Optics readOptics(TomlTable& root, glm::dvec2 worldSize) {
  Optics optics;
  root.tables("materials",
              [&](TomlTable& table) { optics.materials.push_back(readMaterial(table, optics.materials)); });
  root.tables("sources", [&](TomlTable& table) {
    if (optics.sources.size() == mostSources)
      table.fail("position", fmt::format("a scene may have {} sources at most", mostSources));
    optics.sources.push_back(readSource(table, worldSize));
  });
  root.table("rays", [&](TomlTable& table) {
    table.text("material",
               [&](std::string_view name) { optics.ambient = optics.numberOf(name) > 1 ? name : ""; });
    table.read("light-speed", optics.lightSpeed, 0.01, 1e9);
    table.text("bounces", [&](std::string_view text) { optics.bounces = parsePositive(text, maxBounces); });
    table.text("records", [&](std::string_view text) { optics.records = parsePositive(text, maxRecords); });
    table.read("duration", optics.duration, 1e-18, 1e9);
    table.read("ball-time", optics.ballTime, 0, 1e15);
  });
  return optics;
}

}  // namespace balls
