#include "session/race/race.hpp"

#include "engine/rules/ranking.hpp"
#include "engine/size_statistics.hpp"
#include "session/standing.hpp"

namespace balls {
namespace {

bool isOpenToAll(const Scene& scene) {
  return scene.racers.size() < 2;
}

std::vector<Ball> ballsInRace(const Playback& playback) {
  const Scene& scene = playback.session.scene();
  if (!isOpenToAll(scene)) {
    const std::vector<PickedBall> named = shownBalls(playback, idsOf(scene.racers));
    return {named.begin(), named.end()};
  }
  const std::pair<FrameState, double> shown = playback.shownBalls();
  std::vector<Ball> all = shown.first.balls();
  if (shown.first.hasLiquid())
    std::erase_if(all, [&](const Ball& ball) { return shown.first.isLiquid(ball); });
  for (Ball& ball : all) ball.position -= glm::dvec2(ball.velocity) * shown.second;
  return all;
}

}  // namespace

std::vector<Placing> placingsOf(const FrameState& frame, const Scene& scene, const Instrument& ranking,
                                double time) {
  std::vector<Placing> placings;
  for (const Finisher& own : finishersAt(frame, ranking.finish)) {
    if (own.time <= time &&
        (isOpenToAll(scene) || std::ranges::count(scene.racers, own.id, &Racer::ball) > 0))
      placings.push_back({own.id, racerOf(scene.racers, own.id).nameOrId(), own.time});
  }
  return placings;
}

std::vector<PickedBall> shownBalls(const Playback& playback, const std::vector<std::uint32_t>& ids) {
  const auto [frame, lag] = playback.shownBalls();
  std::vector<PickedBall> balls = pickBalls(frame, ids);
  for (PickedBall& ball : balls) {
    ball.position -= glm::dvec2(ball.velocity) * lag;
    ball.angle -= static_cast<float>(ball.spin * lag);
  }
  return balls;
}

std::vector<std::uint32_t> idsOf(std::span<const Racer> racers) {
  std::vector<std::uint32_t> ids(racers.size());
  std::ranges::transform(racers, ids.begin(), &Racer::ball);
  return ids;
}

void Race::read(const Playback& playback) {
  const Scene& scene = playback.session.scene();
  const FrameState& frame = playback.session.simulation();
  const auto ranking = std::ranges::find(scene.instruments, Instrument::Kind::ranking, &Instrument::kind);
  time_ = playback.shownTime();
  placings_.clear();
  finish_.reset();
  if (ranking != scene.instruments.end()) {
    placings_ = placingsOf(frame, scene, *ranking, time_);
    // The search is made anew when the balls have doubled or halved in size, and not for every change.
    const double radius = std::exp2(std::floor(std::log2(frame.sizes().meanRadius())));
    Course::Plan plan(scene.settings.size, standingScene(scene, frame).apparatus.components, ranking->finish,
                      std::isfinite(radius) ? radius : 0);
    if (!plan.finish.empty()) finish_ = plan.finish.front().bounds().centre();
    if (finish_ && (!course_ || course_->plan() != plan)) course_.emplace(std::move(plan));
  }
  const glm::dvec2 gravity = scene.settings.gravityVector();
  const glm::dvec2 onwards = gravity == glm::dvec2(0) ? glm::dvec2(1, 0) : glm::normalize(gravity);
  entrants_.clear();
  for (const Ball& ball : ballsInRace(playback)) {
    const double way = finish_ ? course_->toGo(ball.position) : never;
    entrants_.push_back({ball, way < never ? way : -glm::dot(ball.position, onwards)});
  }
  for (const Placing& placing : placings_) {
    auto own = std::ranges::find(entrants_, placing.ball, [](const Entrant& one) { return one.ball.id; });
    // One that a drain has taken stays at the finish.
    if (own == entrants_.end() && finish_) own = entrants_.insert(own, {{.position = *finish_}, 0});
    if (own != entrants_.end()) *own = {own->ball, 0, placing.time};
  }
}

std::optional<Ball> Race::leader() const {
  const auto first = std::ranges::min_element(
      entrants_, {}, [](const Entrant& own) { return own.finished < never ? never : own.toGo; });
  return first == entrants_.end() || first->finished < never ? std::nullopt : std::optional(first->ball);
}

std::optional<glm::dvec2> Race::frontAfter(double time, double reach) const {
  double least = never, weights = 0;
  for (const Entrant& own : entrants_) least = own.finished > time ? std::min(least, own.toGo) : least;
  glm::dvec2 sum(0);
  for (const Entrant& own : entrants_) {
    const double weight =
        own.finished > time ? std::pow(std::max(1 - (own.toGo - least) / reach, 0.0), 2) : 0;
    sum += weight * own.ball.position;
    weights += weight;
  }
  return weights > 0 ? std::optional(sum / weights) : finish_;
}

std::optional<glm::dvec2> Race::focus(double reach, double handover) const {
  std::optional<glm::dvec2> point = frontAfter(time_ - handover, reach);
  for (const Placing& placing : placings_) {
    if (placing.time <= time_ - handover || !point) continue;
    const double share = eased(Ease::smooth, (time_ - placing.time) / handover);
    point = glm::mix(*point, frontAfter(placing.time, reach).value_or(*point), share);
  }
  return point;
}

}  // namespace balls
