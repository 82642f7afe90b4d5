// The rays of a scene, and the materials that they pass through. docs/events.md gives the meaning of each
// value.
#pragma once

#include "core/apparatus.hpp"

namespace balls {

inline constexpr double trueLightSpeed = 299'792'458;
inline constexpr std::uint64_t maxRays = 1'000'000'000'000;
inline constexpr std::uint32_t maxBounces = 10'000;
inline constexpr std::uint32_t maxRecords = 16;
/// A sequence has four bits for a material, and 1 is the vacuum.
inline constexpr std::size_t maxMaterials = 14;

/// Points of (nm, value) in rising order, joined by straight lines and level beyond the ends.
using ByWavelength = std::vector<glm::dvec2>;
double valueAt(const ByWavelength& curve, double wavelength, double ifEmpty);

struct Material {
  std::string name;
  ByWavelength index;
  ByWavelength absorptionLength;
  ByWavelength scatteringLength;
  ByWavelength reemission;
  Range emission{400, 700};     ///< nm
  double lightYield = 0;        ///< photons for each joule of a collision
  double decayTime = 0;         ///< s
  double cerenkovYield = 1000;  ///< photons for each metre, over the squared sine of the cone's angle
};

// The last two are in the order of their counterparts in kernels/event_layout.h.
enum class Particle { light, neutron };
enum class Polarisation { s, p, mixed };
enum class Profile { even, disc, cosine };

struct Source {
  Particle particle = Particle::light;
  std::uint64_t count = 100'000;
  glm::dvec2 position{0};
  double direction = 0;  ///< degrees, anticlockwise from +x
  double spread = 0;     ///< degrees to either side
  double width = 0;
  Profile profile = Profile::even;
  Range wavelength{500, 500};  ///< nm for light, and angstroms for neutrons
  Polarisation polarisation = Polarisation::mixed;
  double temperature = 0;  ///< K; 0 spreads the wavelengths evenly
  double pulse = 0;        ///< s

  /// The part of a Maxwellian flux that lies within the wavelengths.
  [[nodiscard]] double maxwellianShare() const;
};

struct Optics {
  std::vector<Material> materials;
  std::vector<Source> sources;
  std::string ambient;  ///< the material outside all shapes; the vacuum if empty
  double lightSpeed = trueLightSpeed;
  std::uint32_t bounces = 9;
  std::uint32_t records = 10;
  std::optional<double> duration;  ///< s: the longest flight that records can hold
  double ballTime = 1;             ///< s: how long `balls trace` lets the balls make light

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
