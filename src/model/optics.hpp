// The rays of a scene, and the materials that they pass through.
#pragma once

#include "model/field.hpp"

namespace balls {

inline constexpr double trueLightSpeed = 299'792'458;
inline constexpr std::uint64_t maxRays = 1'000'000'000'000;

inline constexpr std::uint32_t maxRecords = 16;
/// A sequence has four bits for a material, and 1 is the vacuum.
inline constexpr std::size_t maxMaterials = 14;
inline constexpr Range lightBand{60, 820};  ///< nm

/// Points of (nm, value) in rising order, joined by straight lines and level beyond the ends.
using ByWavelength = std::vector<glm::dvec2>;
double valueAt(const ByWavelength& curve, double wavelength, double ifEmpty);

struct Material {
  std::string name;
  ByWavelength index;
  ByWavelength absorptionLength;
  ByWavelength scatteringLength;
  ByWavelength reemission;
  Range emission{400, 700};
  double lightYield = 0;
  double decayTime = 0;
  double cerenkovYield = 1000;

  Fields fields() {
    const auto curve = [](ByWavelength& points) { return Member(Spectral{&points}); };
    return {
        Field("name", &name, "For a component's `material`").required(),
        Field("index", curve(index), "Of refraction; 1 if not given", "", {0.1, 100}),
        Field("absorption-length", curve(absorptionLength), "", "m", {1e-12, 1e12}),
        Field("scattering-length", curve(scatteringLength), "", "m", {1e-12, 1e12}),
        Field("reemission", curve(reemission), "The chance of it, after an absorption", "", fractionRange),
        Field("emission", &emission, "Of re-emitted, scintillation and Cerenkov light", "nm", lightBand),
        Field("light-yield", &lightYield,
              "For a collision's approach, ½m*u². The ball with the lower id must be inside", "photons/J",
              {0, 1e15}),
        Field("decay-time", &decayTime, "Of that light", "s", {0, 1e9}),
        Field("cerenkov-yield", &cerenkovYield,
              "Times sin²θ, from a ball faster than c/n. Only if `light-speed` is lowered", "photons/m",
              {0, 1e15})};
  }
  void check(const Keys& keys);
  bool operator==(const Material&) const = default;
};

enum class Particle { light, neutron };
enum class Polarisation { s, p, mixed };
enum class Profile { even, disc, cosine };

struct Source {
  std::string name;
  Particle particle = Particle::light;
  std::uint64_t count = 100'000;
  glm::dvec2 position{0};
  double direction = 0;
  double spread = 0;
  double width = 0;
  Profile profile = Profile::even;
  Range wavelength{500, 500};
  Polarisation polarisation = Polarisation::mixed;
  double temperature = 0;
  double pulse = 0;

  Fields fields() {
    const bool isLight = particle == Particle::light;
    Word particles = choice(particle, {"light", "neutron"});
    particles.set = [this, was = particle, choose = particles.set](std::string_view text) {
      choose(text);
      if (particle == was) return;
      wavelength = particle == Particle::light ? Source().wavelength : Range{0.6, 8.2};
      temperature = 0;
      polarisation = Polarisation::mixed;
    };
    return {
        Field("name", &name, "For --set"),
        Field("particle", particles, ""),
        Field("count", &count, "", "", {0, maxRays}),
        Field("position", &position, "The middle of a line across the beam", "m", anyNumber, Scale::place)
            .required(),
        Field("width", &width, "Of that line", "m", {0, 1e9}, Scale::length),
        Field("direction", &direction, "Anticlockwise from +x", "°"),
        Field("profile", choice(profile, {"even", "disc", "cosine"}),
              "A disc has offsets R√u, as for a round beam. The last spreads by the cosine law, up to 90°"),
        Field("spread", &spread, "To either side", "°", {0, 180}),
        Field("wavelength", &wavelength,
              "Of light; for neutrons in Å, from 0.01 to 1000 and [0.6, 8.2] by default", "nm",
              isLight ? lightBand : Range{0.01, 1000}),
        Field("polarisation", choice(polarisation, {"s", "p", "mixed"}),
              "Of light: across the plane, or in it")
            .onlyIf(isLight),
        Field("temperature", &temperature, "Neutrons have Maxwell's flux, in place of even wavelengths", "K",
              {0, 1e9})
            .onlyIf(!isLight),
        Field("pulse", &pulse, "The starts are spread over so long", "s", {0, 1e9})};
  }
  void check(const Keys& keys) const;
  bool operator==(const Source&) const = default;

  /// The part of a Maxwellian flux that lies within the wavelengths.
  [[nodiscard]] double maxwellianShare() const;
};

struct Optics {
  std::vector<Material> materials;
  std::vector<Source> sources;
  std::string ambient = "vacuum";
  double lightSpeed = trueLightSpeed;
  std::uint32_t bounces = 10'000;
  std::uint32_t records = 10;
  std::optional<double> duration;
  double ballTime = 1;

  Fields fields() {
    return {
        Field("material", &ambient, "Outside all shapes"),
        Field("light-speed", &lightSpeed, "Lower it to watch light travel, and to let balls outrun it", "m/s",
              {0.01, 1e9}),
        Field("bounces", &bounces, "A ray that is still going after so many steps is stopped, with a warning",
              "", {1, 1'000'000}),
        Field("records", &records, "Points of its path that are kept for each particle", "", {1, maxRecords}),
        Field("duration", maybe(duration, "ample"), "The longest flight that records can hold", "s",
              {1e-18, 1e9}),
        Field("ball-time", &ballTime, "The default for `trace --time`", "s", {0, 1e15})};
  }
  void check(const Keys& keys) const { requireMaterial(keys, "material", ambient); }
  void requireMaterial(const Keys& keys, std::string_view key, std::string_view material) const {
    keys.at(key, [&] { std::ignore = numberOf(material); });
  }
  bool operator==(const Optics&) const = default;

  /// From 1, which is the vacuum. Throws Error for an unknown name.
  [[nodiscard]] std::uint32_t numberOf(std::string_view material) const;
  [[nodiscard]] bool ballsMakeLight() const;
  [[nodiscard]] bool hasRays() const { return !sources.empty() || ballsMakeLight(); }
  [[nodiscard]] std::uint64_t rayCount() const;
  /// Shares the rays among the sources, in their present proportions.
  void setRayCount(std::uint64_t count);
};

/// Whole numbers in the proportions of `shares` that add up to `total`, unless all shares are 0.
std::vector<std::uint64_t> apportion(const std::vector<std::uint64_t>& shares, std::uint64_t total);

}  // namespace balls
