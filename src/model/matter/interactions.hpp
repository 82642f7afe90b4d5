// Works out, from what a scene says, how each material of ball meets each other and each surface.
#pragma once

#include <span>

#include "layouts/matter.h"
#include "layouts/step.h"
#include "model/apparatus.hpp"
#include "model/matter/potential_table.hpp"
#include "model/settings.hpp"

namespace balls {

/// The Ball::group of an emitter's balls: that of the group of its name, or one of its own, or else `later`.
std::uint16_t groupOfEmitter(const Matter& matter, std::span<const Emitter> emitters, std::size_t index,
                             std::uint16_t later);

/// Each Ball::group that goes by a name.
std::vector<std::uint16_t> groupsNamed(const Matter& matter, std::span<const Emitter> emitters,
                                       std::string_view name);
/// Whether the balls with this Ball::group are particles of a liquid.
bool isLiquid(const Matter& matter, std::span<const Emitter> emitters, std::uint16_t group);
/// Those of the groups and the emitters, each once.
std::vector<std::string> groupNames(const Matter& matter, std::span<const Emitter> emitters);

/// Where one side leaves a value out, the other's holds. Two restitutions give the lesser, and two frictions
/// or rolling resistances the root of their product.
BallMaterial mixed(const BallMaterial& a, const BallMaterial& b);
/// With the world's values for those that it leaves out.
layout::Material resolved(const Settings& world, const BallMaterial& own);

/// The greatest of each, among the liquids that have balls or emitters.
struct LiquidSummary {
  double radius = 0;  ///< m, or 0 if there is no liquid
  double viscosity = 0, tension = 0;
  std::size_t kinds = 0;   ///< of their materials
  bool hasSolids = false;  ///< whether there are ordinary balls too

  bool operator==(const LiquidSummary&) const = default;
};

/// What the choice of the step and the search need to know of all attraction.
struct AttractionSummary {
  double epsilon = 0;                          ///< J: the greatest
  double cohesion = 0, cohesionRange = never;  ///< the greatest in N, and the least in σ
  /// In sums of the radii: the greatest between balls, and from a surface. One that is given in metres counts
  /// as it does for the largest balls.
  double cutoff = 0, surfaceCutoff = 0;
  double range = 0;              ///< m: the greatest cutoff between balls that does not follow their radii
  double widestCore = 0;         ///< m: likewise, of the distances within which they overlap
  double leastSigma = never;     ///< m: of the Lennard-Jones pairs that have their own
  bool hasSigmaOfRadii = false;  ///< whether any has not
  std::vector<Steepness> tables{};
  bool hasHardPairs = true;
  LiquidSummary liquid{};

  [[nodiscard]] bool needsNeighbours() const { return cutoff > 0 || liquid.radius > 0; }

  bool operator==(const AttractionSummary&) const = default;
};

/// Groups that meet everything alike are of one material, and so are surfaces.
struct Interactions {
  std::vector<layout::Interaction> table{};     ///< empty if the world's values hold for all
  std::vector<std::uint8_t> materialOfGroup{};  ///< as the census has them
  std::vector<std::uint8_t> materialOfComponent{};
  std::vector<layout::PotentialPiece> pieces{};  ///< of all the tabulated potentials
  AttractionSummary attraction{};
  bool losesEnergy = false;
};

/// A census has the largest radius of each group, then of the added balls, and then of each emitter's: 0
/// where there are none.
Interactions interactionsOf(const Settings& settings, const Matter& matter, const Apparatus& apparatus,
                            std::span<const float> census);

}  // namespace balls
