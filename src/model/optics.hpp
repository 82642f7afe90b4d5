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

  Fields fields();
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

  Fields fields();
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

  Fields fields();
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
