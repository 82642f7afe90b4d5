#include "model/optics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/scene.hpp"

namespace balls {

double valueAt(const ByWavelength& curve, double wavelength, double ifEmpty) {
  if (curve.empty()) return ifEmpty;
  const auto after =
      std::ranges::lower_bound(curve, wavelength, {}, [](glm::dvec2 point) { return point.x; });
  if (after == curve.begin()) return curve.front().y;
  if (after == curve.end()) return curve.back().y;
  const glm::dvec2 before = *(after - 1);
  return std::lerp(before.y, after->y, (wavelength - before.x) / (after->x - before.x));
}

void Material::check(const Keys& keys) {
  name = lowerCase(trimmed(name));
  if (name.empty() || name == "vacuum" ||
      std::ranges::count(keys.scene().optics.materials, name, &Material::name) > 1)
    keys.fail("name", "each material needs a name of its own, other than 'vacuum'");
}

void Source::check(const Keys& keys) const {
  for (const double side : {-0.5, 0.5})
    keys.requireWithinWorld("position", position + rotated({0, side * width}, direction), 1e-9);
  if (profile == Profile::cosine && spread > 90)
    keys.fail("spread", "the cosine law spreads by 90 degrees at most");
  if (temperature > 0 && maxwellianShare() < 1e-3)
    keys.fail("wavelength",
              "under a thousandth of the neutrons of that temperature lie in this range. Widen it");
}

double Source::maxwellianShare() const {
  constexpr double kelvinSquareAngstroms = 949.3;  // a neutron's energy over k, times its squared wavelength
  const auto shareBelow = [&](double angstroms) {
    const double energy = kelvinSquareAngstroms / (angstroms * angstroms * temperature);
    return (1 + energy) * std::exp(-energy);
  };
  return shareBelow(wavelength.high) - shareBelow(wavelength.low);
}

std::uint32_t Optics::numberOf(std::string_view material) const {
  std::vector<std::string_view> names{"vacuum"};
  for (const Material& each : materials) names.emplace_back(each.name);
  return material.empty() ? 1 : static_cast<std::uint32_t>(parseChoiceIndex(material, names) + 1);
}

bool Optics::ballsMakeLight() const {
  return std::ranges::any_of(materials, [&](const Material& material) {
    return material.lightYield > 0 || (material.cerenkovYield > 0 && lightSpeed < trueLightSpeed);
  });
}

std::uint64_t Optics::rayCount() const {
  std::uint64_t total = 0;
  for (const Source& source : sources) total += source.count;
  return total;
}

void Optics::setRayCount(std::uint64_t count) {
  if (count > maxRays)
    throw Error("{} rays are too many. The limit is {}", withCommas(count), withCommas(maxRays));
  std::vector<std::uint64_t> shares(sources.size(), 1);
  if (rayCount() > 0) std::ranges::transform(sources, shares.begin(), &Source::count);
  shares = apportion(shares, count);
  for (std::size_t k = 0; k < sources.size(); ++k) sources[k].count = shares[k];
}

std::vector<std::uint64_t> apportion(const std::vector<std::uint64_t>& shares, std::uint64_t total) {
  const long double whole = std::max(1.0L, std::accumulate(shares.begin(), shares.end(), 0.0L));
  std::vector<std::uint64_t> parts;
  long double sharesSoFar = 0;
  std::uint64_t given = 0;
  for (const std::uint64_t share : shares) {
    sharesSoFar += static_cast<long double>(share);
    given += parts.emplace_back(
        static_cast<std::uint64_t>(std::round(sharesSoFar / whole * static_cast<long double>(total))) -
        given);
  }
  return parts;
}

}  // namespace balls
