#include "render/scene_renderer.hpp"

namespace balls {

void SceneRenderer::genVertices(const Playback& playback, const Camera& camera, double elapsed) {
  const Session& session = playback.session;
  const Measurements& now = playback.measurements();
  const double time = session.simulation().time() - playback.lag();
  Look look{.colouring = session.scene().view.colouring, .topValue = look_.topValue, .lag = playback.lag()};
  const double top = look.colouring == Colouring::force     ? 3 * now.meanStress
                     : look.colouring == Colouring::tension ? 0.6 * std::abs(now.links.tension)
                                                            : 2.2 * now.rmsSpeed;
  if (std::isfinite(top))
    ease(look.topValue, top, look.colouring != look_.colouring || time < drawnTime_ ? never : elapsed);
  look_ = look;
  if (const LiveEvents::Layer* layer = session.events().picked();
      layer != nullptr && layer->kind == LiveEvents::Kind::balls) {
    look.onlyRank = layer->pickedRank;
    look.phosel = layer->event->phosel;
  }
  geometry_ = vertices_.generate(session.system(), now, camera, look);
  links_.generate(session.system(), vertices_.view());
  paths_.generate(session.events(), session.scene().settings, camera, time, geometry_);
}

void SceneRenderer::drawFans(const Playback& playback, const Camera& camera, Style style,
                             const Scene& shown) {
  const Scene& scene = playback.session.scene();
  const double time = playback.session.simulation().time() - playback.lag();
  style.trails = scene.view.trails;
  if (time < drawnTime_ || time == 0) balls_.clearTrails();
  balls_.draw(geometry_, camera, scene.settings, style, std::exchange(drawnTime_, time) != time);
  components_.draw(shown, camera, style);
  links_.draw(camera, scene.settings, style);
}

}  // namespace balls
