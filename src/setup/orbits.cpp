#include "setup/orbits.hpp"

#include "geometry/pieces.hpp"
#include "layouts/forces.h"
#include "setup/patterns.hpp"

namespace balls {
namespace {

// A function of the distance from the centre, at evenly spaced distances from 0.
struct Radial {
  static constexpr std::size_t size = 160;
  double spacing;
  std::array<glm::dvec2, size> values{};

  [[nodiscard]] glm::dvec2 at(double distance) const {
    const double place = std::min(distance / spacing, size - 1.001);
    const auto index = static_cast<std::size_t>(place);
    return glm::mix(values.at(index), values.at(index + 1), place - std::floor(place));
  }
  void add(double distance, glm::dvec2 amount) {
    const double place = distance / spacing, share = place - std::floor(place);
    if (place >= size - 1) return;
    values.at(static_cast<std::size_t>(place)) += amount * (1 - share);
    values.at(static_cast<std::size_t>(place) + 1) += amount * share;
  }
};

// Inwards, of a unit spread round a circle, times the square of the distance.
double pullOfCircle(double radius, double distance, double core) {
  static const std::vector<double> cosines = [] {
    std::vector<double> all(512);
    for (std::size_t k = 0; k < all.size(); ++k)
      all[k] = std::cos(std::numbers::pi * (static_cast<double>(k) + 0.5) / static_cast<double>(all.size()));
    return all;
  }();
  double sum = 0;
  for (const double cosine : cosines) {
    const double squared =
        std::max(distance * (distance - 2 * radius * cosine) + radius * radius, core * core);
    sum += (distance - radius * cosine) / (squared * std::sqrt(squared));
  }
  return sum / static_cast<double>(cosines.size()) * distance * distance;
}

}  // namespace

Region regionOf(const Orbit& orbit, const Settings& settings) {
  const glm::dvec2 centre = orbit.centre.value_or(settings.size / 2.0);
  return Region{centre, centre}.grown(orbit.radius.high);
}

void layRing(std::span<Ball> balls, const Orbit& orbit, const Settings& settings, Random random) {
  constexpr std::size_t bands = 4096;
  const double goldenAngle = 360 / (std::numbers::phi * std::numbers::phi), start = 360 * random.uniform();
  const auto radiusAt = [&](double band) {
    return std::lerp(orbit.radius.low, orbit.radius.high, band / bands);
  };
  std::vector<double> within{0};
  for (std::size_t band = 0; band < bands; ++band) {
    const double radius = radiusAt(static_cast<double>(band) + 0.5);
    within.push_back(within.back() +
                     std::max(radius, lengthRange.low) *
                         std::exp((orbit.radius.low - radius) / orbit.falloff.value_or(never)));
  }
  const glm::dvec2 centre = regionOf(orbit, settings).centre();
  const auto count = static_cast<double>(balls.size());
  const bool isCircle = orbit.radius.low == orbit.radius.high;
  for (std::size_t k = 0, band = 0; k < balls.size(); ++k) {
    const double wanted = (static_cast<double>(k) + 0.5) / count * within.back();
    while (within[band + 1] < wanted) ++band;
    const double along =
        static_cast<double>(band) + (wanted - within[band]) / (within[band + 1] - within[band]);
    const double angle = static_cast<double>(k) * (isCircle ? 360 / count : goldenAngle);
    balls[k].position = centre + rotated({radiusAt(along), 0}, start + angle);
  }
}

void setOrbiting(std::span<Ball> orbiting, const Orbit& orbit, std::span<const Ball> all,
                 const Scene& scene) {
  if (orbiting.empty() || orbit.radius.high == 0) return;
  const Settings& world = scene.settings;
  const glm::dvec2 centre = regionOf(orbit, world).centre();
  // Each has a mass and a charge. What lies far outside the ring pulls both ways alike.
  Radial sources{1.5 * orbit.radius.high / Radial::size}, pulls = sources;
  double coreAtCentre = 0;
  const auto add = [&](glm::dvec2 place, glm::dvec2 amounts, double radius) {
    sources.add(glm::distance(place, centre), amounts);
    if (glm::distance(place, centre) < sources.spacing) coreAtCentre = std::max(coreAtCentre, radius);
  };
  for (const Ball& ball : all) {
    // No ball pulls itself.
    const double share =
        ball.group == orbiting.front().group ? 1 - 1 / static_cast<double>(orbiting.size()) : 1;
    add(ball.position, glm::dvec2(ball.mass, ball.charge) * share, ball.radius);
  }
  for (const Component& own : scene.apparatus.components) {
    if (own.body() == nullptr || !own.enabled) continue;
    const glm::dvec2 amounts(bulkOf(own).mass, own.body()->charge);
    for (const Lump& lump : lumpsOf(own, 4)) add(own.toWorld(lump.centre), amounts * lump.share, lump.radius);
  }
  const double radius = greatestRadius(orbiting);
  for (std::size_t from = 0; from < Radial::size; ++from) {
    if (sources.values.at(from) == glm::dvec2(0)) continue;
    const double core =
        from == 0 ? CORE * (coreAtCentre + radius) : std::max(2 * CORE * radius, sources.spacing);
    for (std::size_t to = 1; to < Radial::size; ++to)
      pulls.values.at(to) +=
          sources.values.at(from) * pullOfCircle(static_cast<double>(from) * sources.spacing,
                                                 static_cast<double>(to) * sources.spacing, core);
  }
  for (Ball& ball : orbiting) {
    const glm::dvec2 out = ball.position - centre;
    const double distance = glm::length(out);
    const double pull =
        glm::dot(pulls.at(distance), {world.gravitation, -world.coulomb * ball.charge / ball.mass});
    if (pull > 0)
      ball.velocity += rotated(out, orbit.isClockwise ? -90 : 90) * std::sqrt(pull / distance) / distance;
  }
}

}  // namespace balls
