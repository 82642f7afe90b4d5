#include "editor/paths.hpp"

#include "engine/colliders/components.hpp"
#include "geometry/pieces.hpp"
#include "readings/acceleration.hpp"

namespace balls {
namespace {

// A ball goes a few radii in so many steps.
constexpr std::uint64_t stepsBetweenLooks = 16;

void addShot(std::vector<Shot>& shots, const Shot* shot) {
  constexpr std::size_t maxShots = 500;
  if (shot == nullptr) return;
  const auto same = std::ranges::find_if(shots, [&](const Shot& own) {
    return own.conditions == shot->conditions && std::abs(own.angle - shot->angle) < 1e-3;
  });
  if (same != shots.end()) {
    *same = *shot;
    return;
  }
  if (shots.size() == maxShots) shots.erase(shots.begin());
  shots.push_back(*shot);
}

// The number of the strobe's first flash that is not before this time.
double firstFlashFrom(double time, double interval) {
  return std::ceil(time / interval - 1e-9);
}

}  // namespace

bool followsPaths(const Scene& scene) {
  return scene.view.paths || scene.view.strobe ||
         std::ranges::count(scene.plots, PlotSettings::Kind::ranges, &PlotSettings::kind) > 0;
}

std::vector<ShotConditions> conditionsOf(std::span<const Shot> shots) {
  std::vector<ShotConditions> all;
  for (const Shot& shot : shots) {
    if (std::ranges::count(all, shot.conditions) == 0) all.push_back(shot.conditions);
  }
  return all;
}

void Paths::forgetEarlier() {
  earlier_.clear();
  earlierShots_.clear();
}

void Paths::clear() {
  if (playback_ != nullptr) playback_->onlooker = {};
  playback_ = nullptr;
  present_.clear();
  ofBodies_.clear();
  forgetEarlier();
}

std::vector<Shot> Paths::shots() const {
  std::vector<Shot> all = earlierShots_;
  for (const auto& [id, path] : present_) addShot(all, path.flight().shot());
  return all;
}

std::vector<Traveller> Paths::travellersIn(const FrameState& frame) const {
  const bool showsAll = followsPaths(playback_->session.scene());
  std::vector<std::uint32_t> ids = showsAll ? ballsAmong(selection_) : std::vector<std::uint32_t>();
  ids.resize(std::min(ids.size(), maxBalls));
  if (inspected_) ids.push_back(*inspected_);
  const Region world{{0, 0}, frame.settings().size};
  std::optional<std::vector<PickedBall>> balls;
  if (showsAll && frame.count() > 0 && frame.count() <= maxBalls)
    balls = pickBalls(frame, ids, world.grown(world.high.x), maxBalls);
  if (!balls) balls = pickBalls(frame, ids);
  std::vector<Traveller> all;
  // A contact's force may be left over from before an edit that has sent the ball flying.
  for (const PickedBall& ball : *balls)
    all.push_back({ball, ball.pressed > 0 ? frame.settings().gravityVector() : accelerationOf(frame, ball)});
  if (!showsAll) return all;

  const std::vector<Component>& components = frame.components().list();
  const bool areFew = std::cmp_less_equal(std::ranges::count_if(components, &Component::body), maxBodies);
  std::vector<std::size_t> bodies;
  for (std::size_t index = 0; index < components.size() && bodies.size() < maxBodies; ++index) {
    if (components[index].body() != nullptr && components[index].enabled &&
        (areFew || std::ranges::count(selection_, Item{Item::Kind::component, index}) > 0))
      bodies.push_back(index);
  }
  if (bodies.empty()) return all;
  const std::vector<Component> standing = frame.components().standing();
  const std::vector<glm::dvec2> accelerations = accelerationsOfBodies(frame, bodies);
  for (std::size_t k = 0; k < bodies.size(); ++k) {
    const Component& own = standing[bodies[k]];
    const Bulk bulk = bulkOf(own);
    all.push_back({{.position = own.toWorld(bulk.centre),
                    .velocity = own.body()->velocity,
                    .radius = static_cast<float>(bulk.size),
                    .id = static_cast<std::uint32_t>(bodies[k])},
                   accelerations[k],
                   own});
  }
  return all;
}

void Paths::keep(const Path& ended) {
  constexpr std::size_t maxEarlier = 12;
  addShot(earlierShots_, ended.flight().shot());
  // A slider that is dragged starts many shots, and each is cut off on its way up.
  const bool isCutOff = ended.flight().isInAir() && ended.peak() == nullptr &&
                        ended.points().back().position.y > ended.points().front().position.y &&
                        ended.ball().charge == 0;
  if (isCutOff || (ended.flightEnd() == nullptr && ended.peak() == nullptr)) return;
  earlier_.push_back(ended.firstFlight());
  if (earlier_.size() > maxEarlier) earlier_.pop_front();
}

void Paths::extend(const FrameState& frame, std::span<const Traveller> travellers, std::uint64_t run) {
  // All the points are drawn in every frame. One lap takes up to 240.
  constexpr std::size_t pointsInAll = 8000, mostPoints = 1500, leastPoints = 300;
  const bool isNewRun = std::exchange(run_, run) != run;
  const auto ends = [&](const auto& own) {
    const Path& path = own.second;
    const auto isIt = [&](const Traveller& other) {
      return other.id == own.first && other.body.has_value() == path.ball().body.has_value();
    };
    if (!isNewRun && std::ranges::any_of(travellers, isIt)) return false;
    if (isNewRun || path.points().front().time <= frame.time()) keep(path);
    return true;
  };
  std::erase_if(present_, ends);
  std::erase_if(ofBodies_, ends);
  for (const Traveller& own : travellers)
    (own.body ? ofBodies_ : present_)[own.id].extend(
        frame, own, std::clamp(pointsInAll / travellers.size(), leastPoints, mostPoints));
}

void Paths::addFlashes(std::span<const Traveller> travellers, double time) {
  constexpr std::size_t flashesInAll = 2000, mostFlashes = 400;
  for (const Traveller& own : travellers) {
    auto& paths = own.body ? ofBodies_ : present_;
    if (const auto found = paths.find(own.id); found != paths.end())
      found->second.addFlash({time, own.position, own.body ? own.body->angle : 0},
                             std::min(flashesInAll / travellers.size(), mostFlashes));
  }
}

void Paths::look() {
  const Session& session = playback_->session;
  const FrameState& frame = session.simulation();
  const std::vector<Traveller> travellers = travellersIn(frame);
  extend(frame, travellers, session.runner.starts());
  const std::optional<double> strobe = session.scene().view.strobe;
  if (std::exchange(strobe_, strobe) != strobe) {
    for (auto& [id, path] : present_) path.clearFlashes();
    for (auto& [index, path] : ofBodies_) path.clearFlashes();
  }
  if (!strobe) return;
  const double due = firstFlashFrom(frame.time(), *strobe) * *strobe;
  if (due <= frame.time() + 1e-9 * *strobe) addFlashes(travellers, std::min(due, frame.time()));
}

// A flash falls within a step, so a copy is taken to its instant, and the run itself stays as it would be.
std::uint64_t Paths::flashAhead() {
  constexpr int mostInStep = 4;
  if (!strobe_) return UINT64_MAX;
  const Simulation& simulation = playback_->session.simulation();
  const double now = simulation.time(), step = simulation.timeStep(), first = firstFlashFrom(now, *strobe_);
  double due = now;
  for (int k = 0; k < mostInStep && (due = (first + k) * *strobe_) < now + step; ++k) {
    if (due <= now + 1e-9 * *strobe_) continue;
    Simulation copy = simulation.clone();
    copy.advanceTo(due);
    addFlashes(travellersIn(copy), due);
  }
  // Steps may double with each epoch.
  return static_cast<std::uint64_t>(std::clamp((due - now) / (4 * step), 1.0, 1e6));
}

void Paths::follow(Playback& playback, const Items& selection, std::optional<Ball>& inspected) {
  if (!followsPaths(playback.session.scene()) && !inspected) return clear();
  playback_ = &playback;
  selection_ = selection;
  inspected_ = inspected ? std::optional(inspected->id) : std::nullopt;
  playback.onlooker = [this]() -> std::uint64_t {
    look();
    const FrameState& frame = playback_->session.simulation();
    if (present_.empty() && ofBodies_.empty()) return UINT64_MAX;
    return frame.steps() + std::min(stepsBetweenLooks - frame.steps() % stepsBetweenLooks, flashAhead());
  };
  look();
  if (!inspected) return;
  const auto found = present_.find(inspected->id);
  inspected = found == present_.end() ? std::nullopt : std::optional<Ball>(found->second.ball());
}

}  // namespace balls
