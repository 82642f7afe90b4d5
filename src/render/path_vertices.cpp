#include "render/path_vertices.hpp"

#include <algorithm>
#include "geometry/ticks.hpp"
#include "layouts/view.h"

namespace balls {
namespace {

layout::PathView pathViewOf(const LiveEvents& events, const LiveEvents::Layer& layer,
                            const Settings& settings, const Camera& camera, std::uint32_t maxPaths) {
  const Event& event = *layer.event;
  const bool glows = layer.kind == LiveEvents::Kind::glow;
  const bool areBalls = layer.kind == LiveEvents::Kind::balls;
  std::uint64_t wanted = event.rows();
  if (layer.pickedRank > 0)
    wanted = layer.pickedRank <= layer.table.size() ? layer.table[layer.pickedRank - 1].count : 0;
  // Of the balls' light only a short stretch shows, so there is time to draw it all.
  const auto stride = static_cast<std::uint32_t>(glows ? 1 : wanted / maxPaths + 1);
  const auto shown = static_cast<std::uint32_t>(wanted / stride);
  glm::dvec2 longest(1e30);
  for (int axis = 0; axis < 2; ++axis) {
    if (areBalls && settings.isPeriodic(axis))
      longest[axis] = settings.size[axis] / 2 * camera.pixelsPerMetre();
  }
  const float opacity = std::min(
      static_cast<float>(camera.pixels().y) / (glows ? 1.0F : 8.0F) / static_cast<float>(shown + 1), 0.8F);
  return {.centrePixel = toFloat2(camera.toPixels(settings.size / 2.0)),
          .longest = toFloat2(longest),
          .pixelsPerUnit = static_cast<float>(event.domain.extent * camera.pixelsPerMetre() / 32767),
          .fade = glows ? static_cast<float>(events.fade()) : 0,
          .opacity = areBalls ? std::max(opacity, 0.3F) : opacity,
          .rank = layer.pickedRank,
          .stride = stride,
          .count = event.rows(),
          .capacity = 2 * event.domain.records * std::min(event.rows(), 2 * shown + 100),
          .areBalls = areBalls ? 1U : 0U};
}

}  // namespace

void PathVertices::generate(const LiveEvents& events, const Settings& settings, const Camera& camera,
                            double time, BallGeometry& geometry) {
  std::vector<std::pair<const Event*, layout::PathView>> views;
  std::uint32_t capacity = 0;
  for (const LiveEvents::Layer& layer : events.layers()) {
    if (events.picked() != nullptr ? events.picked() != &layer : layer.kind == LiveEvents::Kind::balls)
      continue;
    views.emplace_back(layer.event,
                       pathViewOf(events, layer, settings, camera, device_->tuning().drawnPaths));
    capacity += views.back().second.capacity;
  }
  if (capacity == 0) return;
  used_.clear();
  vertices_.fill(capacity * sizeof(layout::Vertex), [&](const RawBuffer& vertices) {
    for (auto& [event, view] : views) {
      view.now = static_cast<float>(time);
      view.capacity = capacity;
      generate_.run(device_->spread(view.count / view.stride), view, event->arguments(), event->recsel, used_,
                    vertices);
    }
  });
  geometry.pathVbo = vertices_.id();
  geometry.pathEnds = std::min(used_.get(0), capacity);
}

}  // namespace balls
