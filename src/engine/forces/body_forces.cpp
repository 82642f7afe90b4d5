#include "engine/forces/body_forces.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/colliders/components.hpp"
#include "engine/forces/distant.hpp"
#include "geometry/pieces.hpp"

namespace balls {
namespace {

// Each point costs as much as a ball does in a direct sum, so many bodies get fewer.
int halvingsAmong(std::size_t bodies) {
  return bodies <= 4 ? 6 : bodies <= 16 ? 4 : bodies <= 256 ? 2 : 0;
}

double chargeOf(const Component& component) {
  return component.body() != nullptr ? component.body()->charge : 0;
}

}  // namespace

void BodyForces::assemble(const FrameState& frame, const FieldForces& fields) {
  const Blueprint& plan = frame.mechanism().blueprint();
  const std::vector<Component>& components = frame.components().list();
  const Settings& world = frame.settings();
  const auto movers = std::span(plan.movers).first(plan.counts.bodies);
  const auto isCharged = [&](const layout::Mover& own) { return chargeOf(components[own.component]) != 0; };
  const bool arePulled =
      world.gravitation != 0 || (world.coulomb != 0 && std::ranges::any_of(movers, isCharged));
  std::vector<layout::PulledBody> bodies;
  std::vector<layout::BodyPoint> points;
  for (const layout::Mover& mover : movers.first(arePulled || fields.hasFields() ? movers.size() : 0)) {
    const Component& own = components[mover.component];
    const Bulk bulk = bulkOf(own);
    const auto first = static_cast<std::uint32_t>(points.size());
    const bool pulls =
        mover.kind != layout::MOVER_GONE && arePulled && (world.gravitation != 0 || isCharged(mover));
    const int halvings = own.piston() != nullptr ? 0 : halvingsAmong(movers.size());
    for (const Lump& lump : pulls ? lumpsOf(own, halvings) : std::vector<Lump>())
      points.push_back({.offset = toFloat2(lump.centre - bulk.centre),
                        .mass = static_cast<float>(lump.share * bulk.mass),
                        .charge = static_cast<float>(lump.share * chargeOf(own)),
                        .core = static_cast<float>(CORE * lump.radius),
                        .mover = static_cast<std::uint32_t>(bodies.size())});
    bodies.push_back({static_cast<float>(bulk.mass), static_cast<float>(chargeOf(own)),
                      static_cast<float>(meanWidthOf(own)), first,
                      static_cast<std::uint32_t>(points.size()) - first});
  }
  bodies_ = Buffer(*device_, bodies);
  points_ = Buffer(*device_, points);
  circlings_ = Buffer<float>(*device_, fields.isMagnetic() ? plan.counts.tied : 0);
  outside_ = Buffer<layout::float4>(*device_, bodies.size());
}

void BodyForces::enqueue(const FrameState& frame, const FieldForces& fields, ForceLaunch& launch) {
  constexpr std::uint32_t stretchLength = 16'384;
  const Buffer<layout::Mover>& movers = frame.mechanism().movers();
  if (!circlings_.empty())
    noteCirclings_.run(device_->spread(circlings_.size()), launch.step, frame.store().buffers().arguments(),
                       fields.arguments(), movers, circlings_.count(), bodies_, circlings_);
  if (empty()) return;
  const Settings& world = frame.settings();
  const auto units = static_cast<float>(unitsPerMetre(world));
  const auto constants = std::tuple(toFloat2(glm::dvec2(world.gravitation, world.coulomb)), units);
  const std::uint32_t count = points_.count(), stretches = (frame.count() + count) / stretchLength + 1;
  if (pullsBalls()) {
    const BallArguments balls = frame.store().buffers().arguments();
    parts_.reserve(*device_, std::size_t{count} * stretches);
    placePoints_.run(device_->spread(count), launch.step, movers, points_, count);
    pullBalls_.run(device_->spreadInLoops(frame.count()), launch.step, balls, launch.status, launch.load,
                   constants, points_, count, std::exchange(launch.isFirst, 0));
    pullPoints_.run(device_->spreadByGroup(std::size_t{count} * stretches), launch.step, balls, constants,
                    points_, count, stretches, parts_);
  }
  pushBodies_.run(device_->spread(bodies_.size()), launch.step, launch.status, launch.load,
                  fields.arguments(), units, movers, bodies_, bodies_.count(), points_, stretches, parts_,
                  outside_);
}

// The name here is part of the snapshot format.
void BodyForces::transfer(const Archive& archive) const {
  if (!empty()) archive.buffer<float>("forces_on_bodies", outside_, outside_.size());
}

}  // namespace balls
