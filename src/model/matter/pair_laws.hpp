// Which of a scene's pairs hold between two groups, or a group and a surface.
#pragma once

#include <span>

#include "layouts/matter.h"
#include "model/apparatus.hpp"

namespace balls {

/// A group or a surface, as far as it differs from others in how it meets things.
struct Side {
  BallMaterial material;
  std::vector<bool> isNamed;  // by each of the two names of each pair

  bool operator<(const Side& other) const {
    return std::tie(material, isNamed) < std::tie(other.material, other.isNamed);
  }
};

/// What the pairs say of two sides, besides their material. Of two that give the same key, the later holds.
struct PairLaw {
  const PairRule* potential = nullptr;  // null for none, and for ghosts
  std::optional<double> sigma{};
  bool collides = true;

  [[nodiscard]] bool isTabulated() const { return potential != nullptr && !potential->potential.empty(); }
  [[nodiscard]] bool takesSigma() const { return potential != nullptr && potential->lennardJones; }
};

Side sideOf(const Matter& matter, const BallMaterial& material, std::string_view name,
            std::string_view alias = "");
/// In the order of a census.
std::vector<Side> ballSides(const Matter& matter, std::span<const Emitter> emitters);

/// Whether the pair with this index names the two.
bool joins(std::size_t rule, const Side& a, const Side& b);
PairLaw lawOf(const Matter& matter, const Side& a, const Side& b);
/// It lacks the material, and the place of a table's pieces.
layout::Interaction attractionOf(const PairLaw& law);

}  // namespace balls
