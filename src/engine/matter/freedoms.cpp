#include "engine/matter/freedoms.hpp"

#include <algorithm>

#include "core/disjoint_sets.hpp"
#include "layouts/balls.h"

namespace balls {
namespace {

// Balls that rods join, none of which is pinned.
struct Linkage {
  int balls = 0, rods = 0;
  int stays = 0;                  // rods to anchors and pinned balls
  std::uint32_t pivot = NO_BALL;  // the node that all the stays go to, if there is one

  [[nodiscard]] int freedoms() const {
    const int loose = std::max(2 * balls - rods, balls == 1 ? 2 : 3);
    return std::max(loose - stays, pivot != NO_BALL ? 1 : 0);
  }
};

}  // namespace

std::vector<float> boundFreedoms(std::span<const layout::Constraint> constraints,
                                 std::span<const layout::LinkRule> rules, std::size_t balls) {
  std::vector<float> bound(balls);
  std::vector<layout::uint2> rods;
  for (const layout::Constraint& constraint : constraints) {
    if (constraint.state == layout::CONSTRAINT_PIN) bound[constraint.nodes.x] = 2;
    if (constraint.state == layout::CONSTRAINT_WHOLE && rules[constraint.rule].kind == layout::LINK_ROD)
      rods.push_back(constraint.nodes);
  }
  const auto isFree = [&](std::uint32_t node) { return node < balls && bound[node] == 0; };
  DisjointSets joined(balls);
  for (const layout::uint2 rod : rods) {
    if (isFree(rod.x) && isFree(rod.y)) joined.unite(rod.x, rod.y);
  }
  std::vector<Linkage> linkages(balls);
  for (std::uint32_t node = 0; node < balls; ++node) linkages[joined.rootOf(node)].balls++;
  for (layout::uint2 rod : rods) {
    if (!isFree(rod.x)) std::swap(rod.x, rod.y);
    if (!isFree(rod.x)) continue;
    Linkage& linkage = linkages[joined.rootOf(rod.x)];
    if (isFree(rod.y)) {
      linkage.rods++;
    } else {
      linkage.pivot = linkage.stays++ == 0 || linkage.pivot == rod.y ? rod.y : NO_BALL;
    }
  }
  for (std::uint32_t node = 0; node < balls; ++node) {
    const Linkage& linkage = linkages[joined.rootOf(node)];
    if (isFree(node))
      bound[node] = 2 - static_cast<float>(linkage.freedoms()) / static_cast<float>(linkage.balls);
  }
  return bound;
}

}  // namespace balls
