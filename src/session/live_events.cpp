#include "session/live_events.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include "rays/ball_histories.hpp"
#include "rays/tracer.hpp"

namespace balls {

LiveEvents::LiveEvents(Simulation& simulation, Optics optics)
    : simulation_(&simulation),
      optics_(std::move(optics)),
      maxRays_(simulation.device().tuning().liveRays),
      lifetime_(glm::length(simulation.settings().size) / optics_.lightSpeed),
      beams_(simulation.device(), {}),
      glow_(simulation.device(), {}),
      index_(simulation.device()) {
  optics_.setRayCount(std::min(optics_.rayCount(), maxRays_));
  optics_.records = std::max(optics_.records, std::min(optics_.bounces + 1, maxRecords));
  if (!optics_.sources.empty()) layers_.push_back({Kind::beams, &beams_});
  if (optics_.ballsMakeLight()) layers_.push_back({Kind::glow, &glow_});
  watchBalls(false);
}

LiveEvents::~LiveEvents() = default;

void LiveEvents::showSources(const std::vector<Source>& sources) {
  Optics next = optics_;
  next.sources = sources;
  next.setRayCount(std::min(next.rayCount(), maxRays_));
  if (next == optics_ || sources.size() != optics_.sources.size()) return;
  optics_ = std::move(next);
  tracer_.reset();
}

void LiveEvents::watchBalls(bool wanted) {
  if ((wanted || optics_.ballsMakeLight()) == watchesBalls()) return;
  if (watchesBalls()) {
    layers_.pop_back();
    if (pick_ && pick_->first == Kind::balls) pick_.reset();
    return balls_.reset();
  }
  balls_ = std::make_unique<BallHistories>(*simulation_, optics_, maxRecords, 1);
  layers_.push_back({Kind::balls, &balls_->event()});
  indexingSeconds_ = 0;
}

void LiveEvents::togglePick(Kind kind, std::uint64_t code) {
  if (std::ranges::count(layers_, kind, &Layer::kind) == 0) return;
  const std::pair wanted{kind, code};
  pick_ = pick_ == wanted ? std::nullopt : std::optional(wanted);
  for (const Layer& layer : layers_) index(layer.kind);
}

const LiveEvents::Layer* LiveEvents::picked() const {
  return pick_ ? &*std::ranges::find(layers_, pick_->first, &Layer::kind) : nullptr;
}

void LiveEvents::index(Kind kind) {
  Layer& layer = *std::ranges::find(layers_, kind, &Layer::kind);
  layer.table = index_.rank(*layer.event);
  layer.pickedRank = 0;
  if (!pick_ || pick_->first != kind) return;
  const auto row = std::ranges::find(layer.table, pick_->second, &HistoryRow::code);
  layer.pickedRank =
      row == layer.table.end() ? UNRANKED - 1 : static_cast<std::uint32_t>(row - layer.table.begin() + 1);
}

bool LiveEvents::traceInto(Kind kind, Event& event, const Gensteps& gensteps, std::uint32_t bounces,
                           std::uint64_t maxSteps) {
  const glm::dvec2 size = simulation_->settings().size;
  const double start = gensteps.steps().empty() ? 0 : gensteps.steps().front().position.w - lifetime_;
  event.domain = domainOf(size, start, gensteps.lastTime(optics_, size) - start, optics_.records);
  event.resize(std::min(gensteps.rayCount(), maxRays_));
  tracer_->load(gensteps, bounces);
  const auto chunk = static_cast<std::uint32_t>(std::min<std::uint64_t>(tracer_->maxAtOnce(), event.rows()));
  std::uint64_t steps = 0;
  const auto goesOn = [&](std::uint64_t more) { return (steps += more) < maxSteps; };
  for (std::uint32_t done = 0; done < event.rows(); done += chunk) {
    if (!tracer_->trace(gensteps.firstRay() + done, std::min(chunk, event.rows() - done), event, done,
                        goesOn))
      return false;
  }
  index(kind);
  return true;
}

// Where rays go on for long, fewer are traced, so that the window keeps its pace and the shares stay right.
void LiveEvents::traceBeams() {
  constexpr std::uint64_t stepsForEach = 32, fewest = 256;
  Optics thinned = optics_;
  // One step back up, in case that the scene has become easier.
  for (thinning_ = std::max<std::uint64_t>(thinning_ / 4, 1);; thinning_ *= 4) {
    thinned.setRayCount(std::max(optics_.rayCount() / thinning_, std::min(optics_.rayCount(), fewest)));
    const std::uint64_t maxSteps = thinned.rayCount() > fewest ? stepsForEach * maxRays_ : UINT64_MAX;
    if (traceInto(Kind::beams, beams_, Gensteps(thinned), optics_.bounces, maxSteps)) break;
  }
  readings_ = tracer_->readings();
}

// A ray keeps its number, and so its path, for as long as it is shown.
void LiveEvents::traceGlow(double time) {
  Gensteps& light = balls_->light();
  std::size_t old = 0;
  const std::uint64_t end = light.firstRay() + light.rayCount();
  while (old < light.steps().size() && (light.steps()[old].position.w < time - 2 * lifetime_ ||
                                        end - light.spectra()[old].firstRay > maxRays_ / 4))
    ++old;
  light.dropFirst(old);
  // Only its histories and records are shown, which end there.
  traceInto(Kind::glow, glow_, light, std::min(optics_.bounces, maxRecords - 1), UINT64_MAX);
}

void LiveEvents::update(const std::vector<Component>& components, double time) {
  const bool changed = optics_.hasRays() && (!tracer_ || components != components_);
  if (changed) {
    components_ = components;
    tracer_ = std::make_unique<Tracer>(simulation_->device(), simulation_->settings(), components, optics_);
  }
  if (changed && !optics_.sources.empty()) traceBeams();
  if (!balls_) return;
  balls_->catchUp();
  if (optics_.ballsMakeLight() && (std::exchange(tracedTime_, time) != time || changed)) traceGlow(time);
  if (sinceIndexing_.seconds() < 10 * indexingSeconds_) return;
  sinceIndexing_ = {};
  index(Kind::balls);
  indexingSeconds_ = std::min(sinceIndexing_.seconds(), 0.05);
}

}  // namespace balls
