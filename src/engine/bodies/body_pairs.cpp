#include "engine/bodies/body_pairs.hpp"

#include "engine/colliders/components.hpp"
#include "geometry/box_grid.hpp"
#include "geometry/pieces.hpp"
#include "model/matter/interactions.hpp"

namespace balls {
namespace {

constexpr double slopOfSize = 0.02;

// A wall is a slab behind its mover, long enough to have no end in a periodic world.
Convex slabOf(std::uint32_t wall, const Settings& world) {
  const int axis = static_cast<int>(wall / 2);
  Region box{-world.size, world.size};
  (wall % 2 == 0 ? box.high : box.low)[axis] = 0;
  (wall % 2 == 0 ? box.low : box.high)[axis] /= 4;
  return {box.corners()};
}

// Only circles roll.
float rollingRadius(const layout::Piece& a, const layout::Piece& b) {
  const float curvature = (a.corners == 1 ? 1 / a.radius : 0) + (b.corners == 1 ? 1 / b.radius : 0);
  return curvature > 0 ? 1 / curvature : 0;
}

double topSpeedOf(const layout::Mover& mover) {
  const layout::float4 velocity = mover.motion[layout::VELOCITY];
  return std::hypot(velocity.x, velocity.y) + std::abs(velocity.z) * mover.reach;
}

}  // namespace

Hulls::Hulls(const FrameState& frame, const Blueprint& plan) {
  if (!frame.components().hasFreeBodies()) return;

  for (const layout::Mover& mover : plan.movers) {
    const auto index = static_cast<std::uint32_t>(isFree.size());
    const Component* own =
        mover.component < NO_COMPONENT ? &frame.components().list()[mover.component] : nullptr;
    const BallMaterial material = own != nullptr ? own->material() : BallMaterial();
    if (materials.empty() || material != materials.back()) materials.push_back(material);
    materialOf.push_back(static_cast<std::uint32_t>(materials.size() - 1));
    isFree.push_back(own != nullptr && own->body() != nullptr && mover.kind == layout::MOVER_BODY);
    std::vector<Convex> all;
    if (mover.component > NO_COMPONENT) all = {slabOf(mover.component - NO_COMPONENT - 1, frame.settings())};
    if (own != nullptr && mover.kind != layout::MOVER_GONE && (own->isBarrier() || own->body() != nullptr))
      all = convexPiecesOf(*own);
    for (const Convex& piece : all) {
      const Points& points = piece.corners;
      const glm::dvec2 centre = own != nullptr ? Region::around(points).centre() : glm::dvec2(0);
      pieces.push_back({toFloat2(centre - toDvec2(mover.centre)), static_cast<float>(piece.radius),
                        static_cast<float>(slopOfSize * mover.size),
                        static_cast<std::uint32_t>(corners.size()),
                        static_cast<std::uint32_t>(points.size())});
      owners.push_back(index);
      for (std::size_t k = 0; k < points.size(); ++k) {
        const glm::dvec2 edge =
            points.size() > 1 ? glm::normalize(points[(k + 1) % points.size()] - points[k]) : glm::dvec2(0);
        corners.push_back(toFloat4(points[k].x - centre.x, points[k].y - centre.y, edge.y, -edge.x));
      }
    }
    if (index >= plan.counts.bodies) continue;
    ofFreeBodies = pieces.size();
    if (mover.yield.x > 0)
      masses = {std::min(masses.low, 1.0 / mover.yield.x), std::max(masses.high, 1.0 / mover.yield.x)};
  }
}

void allowForMotion(std::span<layout::Mover> movers, const Hulls& hulls, double h) {
  if (hulls.pieces.empty()) return;
  // Among a few bodies a wider allowance lists few more pairs, and saves the host its work.
  constexpr std::size_t few = 200;
  const double least = hulls.ofFreeBodies < few ? 1 : 0.25, most = hulls.ofFreeBodies < few ? 6 : 2;
  float smallest = FLT_MAX;
  for (const layout::Mover& mover : movers) smallest = std::min(smallest, mover.size);
  for (layout::Mover& mover : movers) {
    if (mover.kind == layout::MOVER_BALL || mover.kind > layout::MOVER_DRIFTING ||
        mover.component == NO_COMPONENT)
      continue;
    if (mover.size == FLT_MAX) mover.size = smallest;
    const double travel = topSpeedOf(mover) * h;
    mover.allowance = static_cast<float>(least * mover.size +
                                         std::clamp(most * mover.size, 4 * travel, 2 * EPOCH_STEPS * travel));
    mover.listedAt = mover.position;
    mover.listedTurn = mover.turn;
    mover.odometer = 0;
  }
}

bool needsNewPairs(std::span<const layout::Mover> movers, const Ticks& ticks, double h) {
  // An odometer that has run far counts coarsely.
  constexpr double maxOdometer = 100;
  return std::ranges::any_of(movers, [&](const layout::Mover& mover) {
    if (mover.allowance == FLT_MAX) return false;
    const double used = glm::length(ticks.separation(mover.listedAt, mover.position)) +
                        glm::distance(toDvec2(mover.turn), toDvec2(mover.listedTurn)) * mover.reach;
    return used + 3 * topSpeedOf(mover) * h > 0.8 * mover.allowance ||
           mover.odometer > maxOdometer * mover.size;
  });
}

std::vector<Region> boxesOf(const Hulls& hulls, std::span<const layout::Mover> movers,
                            const Settings& world) {
  const Ticks ticks(world);
  std::vector<Region> boxes;
  boxes.reserve(hulls.pieces.size());
  for (const layout::Piece& piece : hulls.pieces) {
    layout::Mover mover = movers[hulls.owners[boxes.size()]];
    const bool isListed = mover.allowance < FLT_MAX;
    if (isListed) std::tie(mover.position, mover.turn) = std::tie(mover.listedAt, mover.listedTurn);
    const glm::dvec2 place = placeOf(mover, ticks, world);
    Region box = Region::none();
    for (const layout::float4 corner : std::span(hulls.corners).subspan(piece.firstCorner, piece.corners))
      box = box.with(place + armOf(mover, toDvec2(piece.centre) + glm::dvec2(corner.x, corner.y)));
    boxes.push_back(box.grown(piece.radius + (isListed ? mover.allowance + slopOfSize * mover.size : 0)));
  }
  return boxes;
}

BodyPairs listPairs(const Blueprint& plan, const Hulls& hulls, std::span<const Region> boxes,
                    const Settings& world) {
  const std::vector<glm::uvec2> pairs = BoxGrid(world, boxes).overlapping(world, boxes, hulls.ofFreeBodies);
  BodyPairs all;
  all.pairings.reserve(pairs.size());
  std::vector<layout::uint2> shared;
  shared.reserve(pairs.size());
  // Most pairs have the materials of the one before.
  std::pair<std::uint32_t, std::uint32_t> last{NO_MOVER, NO_MOVER};
  layout::Material material{};
  for (const glm::uvec2 pair : pairs) {
    const std::uint32_t a = hulls.owners[pair.x], b = hulls.owners[pair.y];
    if (a == b || (!hulls.isFree[a] && !hulls.isFree[b]) || plan.neverMeet.contains({a, b})) continue;
    if (const std::pair own(hulls.materialOf[a], hulls.materialOf[b]); own != std::exchange(last, own))
      material = resolved(world, mixed(hulls.materials[own.first], hulls.materials[own.second]));
    const float rolling =
        material.rollingResistance > 0
            ? material.rollingResistance * rollingRadius(hulls.pieces[pair.x], hulls.pieces[pair.y])
            : 0;
    all.pairings.push_back({{a, b},
                            {pair.x, pair.y},
                            material.restitution,
                            material.friction,
                            material.staticFriction,
                            rolling});
    shared.push_back({a, b < plan.counts.bodies ? b : a});
  }
  all.partition = partitionLinks(shared, plan.counts.bodies);
  return all;
}

}  // namespace balls
