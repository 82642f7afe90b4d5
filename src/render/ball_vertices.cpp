#include "render/ball_vertices.hpp"

#include <cmath>
#include <glm/common.hpp>
#include "engine/liquid/liquids.hpp"
#include "engine/storage/ball_store.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

// More corners waste fewer pixels around the disc, and cost more vertices.
std::uint32_t cornersFor(double radiusInPixels) {
  if (radiusInPixels < 16) return 4;
  return radiusInPixels < 32 ? 8 : 24;
}

// The radius in pixels up to which balls are gathered, or 0. Gathering costs time for every pixel, and points
// cost more for every ball.
float gatheredRadius(const FrameState& frame, const Camera& camera, const Look& look) {
  const DeviceTuning& tuning = frame.device().tuning();
  const double pixels = static_cast<double>(camera.pixels().x) * camera.pixels().y;
  const double drawn = look.joinsLiquid(frame) ? frame.liquids().sums().solid.total.x : 1.0 * frame.count();
  const bool worthwhile = frame.sizes().meanRadius() * camera.pixelsPerMetre() <= tuning.gatheredRadius &&
                          drawn > tuning.gatheredDensity * pixels;
  return worthwhile ? tuning.gatheredRadius : 0;
}

layout::View viewOf(const FrameState& frame, const Measurements& now, const Camera& camera, const Look& look,
                    Drawing drawing) {
  // Measuring from a point near the picture keeps single precision enough at any zoom.
  const Ticks& ticks = frame.ticks();
  const glm::dvec2 size = frame.settings().size;
  const layout::int2 anchor = ticks.fromMetres(glm::clamp(camera.centre(), glm::dvec2(0), 0.999999 * size));
  const float gathered = drawing == Drawing::fans ? 0 : gatheredRadius(frame, camera, look);
  // The mark of a ball that has not turned would pass for a minus sign, and says nothing of a planet.
  const bool expectsSpin =
      frame.settings().friction > 0 && frame.settings().gravitation == 0 && !frame.store().features().charged;
  return {.anchor = anchor,
          .anchorPixel = toFloat2(camera.toPixels(ticks.toMetres(anchor))),
          .pixels = toFloat2(camera.pixels()),
          .pixelsPerMetre = static_cast<float>(camera.pixelsPerMetre()),
          .lag = static_cast<float>(look.lag),
          .corners = cornersFor(frame.sizes().meanRadius() * camera.pixelsPerMetre()),
          .colouring = static_cast<std::uint32_t>(look.colouring),
          .colourScale = look.topValue > 0 ? static_cast<float>(1 / look.topValue) : 0,
          .groupCount = static_cast<std::uint32_t>(frame.matter().groups.size()),
          .showSpin = expectsSpin || now.rotationalEnergy > 0 ? 1U : 0U,
          .smallRadius = drawing == Drawing::fans ? 0 : std::max(gathered, POINT_RADIUS),
          .gathers = gathered > 0 ? 1U : 0U,
          .onlyRank = look.onlyRank,
          .ranked = static_cast<std::uint32_t>(look.phosel.size()),
          .tinted = static_cast<std::uint32_t>(look.tints.size()),
          .colourCount = static_cast<std::uint32_t>(look.palette.size()),
          .isSand = look.isSand ? 1U : 0U};
}

}  // namespace

// The same polygon as in shaders/fan.vert.
void BallVertices::setCorners(std::uint32_t corners) {
  if (corners == unitCorners_.size()) return;
  std::vector<layout::float2> points;
  const double halfAngle = std::numbers::pi / corners;
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    const double angle = (2 * corner + 1) * halfAngle;
    points.push_back(toFloat2(glm::dvec2(std::cos(angle), std::sin(angle)) / std::cos(halfAngle)));
  }
  unitCorners_ = Buffer(*device_, points);
}

BallGeometry BallVertices::generate(const FrameState& frame, const Measurements& now, const Camera& camera,
                                    const Look& look) {
  const layout::Step step = frame.nextStep();
  layout::View& view = view_ = viewOf(frame, now, camera, look, drawing_);
  if (isByField(look.colouring)) field_.update(frame, now, look.colouring);
  view.fieldSize = {static_cast<std::uint32_t>(field_.size().x), static_cast<std::uint32_t>(field_.size().y)};
  const auto balls = frame.store().buffers().arguments();
  const Launch launch =
      count_.fitted(device_->spread(step.count, std::size_t{device_->info().computeUnits} * 64));
  setCorners(view.corners);
  if (look.palette != colours_) palette_ = Buffer(*device_, colours_ = look.palette);

  items_ = launch.items();
  scan_.resize(3 * items_);
  count_.run(launch, step, balls, view, look.phosel, scan_.counts());
  scan_.run();
  const std::uint32_t fanVertices = scan_.starts().get(items_);
  const std::uint32_t allVertices = scan_.starts().get(2 * items_);
  const std::size_t pixels =
      view.gathers != 0 ? static_cast<std::size_t>(camera.pixels().x) * camera.pixels().y : 0;
  light_.reserve(*device_, 4 * pixels);
  if (pixels > 0)
    gather_.run(launch, step, balls, view, look.phosel, field_.values(), palette_, look.tints, light_);
  constexpr std::size_t bytesInPixel = 8;
  vertices_.fill(allVertices * sizeof(layout::Vertex) + pixels * bytesInPixel,
                 [&](const RawBuffer& vertices) {
                   generate_.run(launch, step, balls, view, look.phosel, scan_.starts(), unitCorners_,
                                 field_.values(), palette_, look.tints, light_, vertices);
                 });
  return {.vbo = vertices_.id(),
          .corners = view.corners,
          .fans = fanVertices / view.corners,
          .points = allVertices - fanVertices,
          .hasPicture = pixels > 0,
          .hasCharges = frame.store().features().charged,
          .isSand = look.isSand};
}

}  // namespace balls
