#include "render/scene_renderer.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/size_statistics.hpp"
#include "render/apparatus/field_marks.hpp"
#include "render/apparatus/shards.hpp"
#include "render/liquid/liquid_renderer.hpp"
#include "render/race/badges.hpp"

namespace balls {
namespace {

std::string counterText(const Playback& playback, const BallVertices& vertices) {
  const Measurements& now = playback.measurements();
  const Counter counter = playback.session.scene().view.counter;
  if (counter == Counter::seen) return withCommas(vertices.ballsInView());
  if (counter == Counter::time)
    return fmt::format(
        "{:.{}f} s", playback.shownTime(),
        std::clamp(1 - static_cast<int>(std::floor(std::log10(playback.session.opened().view.timeRate))), 0,
                   12));
  return counter == Counter::none
             ? ""
             : withCommas(counter == Counter::balls ? now.balls : now.collisions + now.wallCollisions);
}

// In N/m: a little over the greatest that a liquid has. Its sound is ten times as fast as its flow.
double topPressure(const FrameState& frame) {
  const double flow = frame.liquids().soundSpeed() / 9;
  return flow > 0 ? frame.liquids().sums().liquid.least.z * flow * flow : 0;
}

}  // namespace

SceneRenderer::SceneRenderer(const DrawingDevice& drawing, Drawing balls, bool isLive)
    : drawing_(&drawing),
      isLive_(isLive),
      vertices_(*drawing.device, drawing.shared, balls),
      paths_(*drawing.device, drawing.shared),
      links_(*drawing.device, drawing.shared),
      balls_(isLive) {}

SceneRenderer::~SceneRenderer() = default;

void SceneRenderer::generate(const Playback& playback, const Camera& camera, double earlier) {
  const Session& session = playback.session;
  const ViewSettings& view = session.scene().view;
  const auto [balls, lag] = playback.shownBalls();
  const LiveEvents::Layer* layer = session.runner.events().picked();
  const bool picksBalls = layer != nullptr && layer->kind == LiveEvents::Kind::balls;
  const Buffer<layout::Ranks> noRanks;
  const Look look{.colouring = view.colouring,
                  .topValue = topValue_,
                  .lag = lag + earlier,
                  .onlyRank = picksBalls ? layer->pickedRank : 0,
                  .phosel = picksBalls ? layer->event->phosel : noRanks,
                  .palette = view.colouring == Colouring::ball || view.colouring == Colouring::group
                                 ? view.paletteColours()
                                 : view.mapColours(),
                  .tints = tints,
                  .isSand = view.texture == Texture::sand};

  geometry_ = vertices_.generate(balls, playback.measurements(), camera, look);
  if (look.joinsLiquid(balls)) {
    if (!liquid_) liquid_ = std::make_unique<LiquidRenderer>(*drawing_->device, drawing_->shared, isLive_);
    liquid_->generate(balls, camera, look.lag, tints);
  } else {
    liquid_.reset();
  }
  paths_.generate(session.runner.events(), session.scene().settings, camera, playback.shownTime(), geometry_);
}

void SceneRenderer::genVertices(const Playback& playback, const Camera& camera, double elapsed) {
  const Measurements& now = playback.measurements();
  const Colouring colouring = playback.session.scene().view.colouring;
  const double top = colouring == Colouring::force
                         ? std::max(3 * now.meanStress, topPressure(playback.session.simulation()))
                     : colouring == Colouring::tension ? 0.6 * std::abs(now.links.tension)
                                                       : 2.2 * now.rmsSpeed;
  const bool isNew = std::exchange(colouring_, colouring) != colouring || playback.shownTime() < drawnTime_;
  if (std::isfinite(top)) ease(topValue_, top, isNew ? never : elapsed);
  elapsed_ = elapsed;
  generate(playback, camera, 0);
  links_.generate(playback.session.simulation(), vertices_.view());
}

void SceneRenderer::exposeEarlier(const Playback& playback, const Camera& camera, double earlier) {
  generate(playback, camera, earlier);
  balls_.expose(geometry_, camera, playback.session.scene().settings);
  if (liquid_) liquid_->expose(camera);
}

void SceneRenderer::drawFans(const Playback& playback, const Camera& camera, Style style,
                             const Scene& shown) {
  const Scene& scene = playback.session.scene();
  const double time = playback.shownTime();
  if (time < drawnTime_ || time == 0) balls_.clearTrails();
  balls_.expose(geometry_, camera, scene.settings);
  // Trails fade by simulated time, so that a slow device draws them as long as a fast one does.
  const double played = time < drawnTime_ ? elapsed_ : (time - drawnTime_) / playback.timeRate();
  drawnTime_ = time;
  balls_.develop(camera, scene, style, played,
                 liquid_ ? liquid_->uncovered(camera) : Patches(camera.pixels()));

  const Backdrop backdrop(scene.view, style.light);
  style.light = backdrop.isLight;
  if (liquid_) liquid_->draw(camera, scene, style, balls_.hasLight() ? &balls_ : nullptr);
  if (!std::ranges::all_of(scene.racers, &std::string::empty, &Racer::picture)) {
    if (!badges_) badges_ = std::make_unique<BadgeRenderer>();
    badges_->draw(playback, camera);
  }
  if (!shown.apparatus.forceFields.empty() && scene.view.outlines) {
    if (!fields_) fields_.emplace(&balls_);
    fields_->draw(marksOfFields(shown, camera, style), camera, scene.settings, style);
  }
  components_.draw(shown, camera, style, time, playback.lag());
  if (const Strokes shards = shardsOf(playback.session.simulation(), scene, camera, time,
                                      playback.session.opened().view.timeRate);
      !shards.vertices.empty()) {
    if (!shards_) shards_.emplace(nullptr);
    shards_->draw(shards, camera, scene.settings, style);
  }
  links_.draw(camera, scene.settings, style);
  if (scene.view.glow > 0) {
    if (!glow_) glow_.emplace();
    glow_->apply(camera.pixels(), camera.stage(), static_cast<float>(scene.view.glow),
                 glm::max(backdrop.floor, backdrop.ceiling));
  }

  const Region stage = camera.stage();
  const double side = std::min(stage.size().x, stage.size().y);
  const glm::dvec2 margin(0.04 * side, 0.07 * stage.size().y);
  const Region box{stage.low + margin, stage.high - margin};
  counter_.draw(counterText(playback, vertices_), 0.11 * side, box, true, style.light);
  caption_.draw(scene.view.caption, 0.07 * side, box, false, style.light);
}

// So that a fast ball leaves a streak, and not a row of copies.
int blurMoments(const Playback& playback, const Camera& camera, double shutter, int maximum) {
  const Measurements& now = playback.measurements();
  const double radius = playback.session.simulation().sizes().meanRadius();
  const double travel = std::min(now.maxSpeed, 3 * now.rmsSpeed) * shutter;
  const double moments = travel / std::max(1 / camera.pixelsPerMetre(), radius / 64);
  return shutter > 0 && moments > 1 ? static_cast<int>(std::min(std::ceil(moments), 1.0 * maximum)) : 1;
}

}  // namespace balls
