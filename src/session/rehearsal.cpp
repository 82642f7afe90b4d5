#include "session/rehearsal.hpp"

#include "core/stopwatch.hpp"
#include "engine/emitters.hpp"
#include "engine/size_statistics.hpp"
#include "io/scene_file.hpp"
#include "layouts/status.h"

namespace balls {
namespace {

// Without the few that may lie far from the rest.
Region bulkOf(const std::vector<Ball>& balls) {
  Region bulk;
  std::vector<double> values(balls.size());
  for (int axis = 0; axis < 2; ++axis) {
    std::ranges::transform(balls, values.begin(), [&](const Ball& ball) { return ball.position[axis]; });
    const auto ranked = [&](std::ptrdiff_t rank) {
      std::ranges::nth_element(values, values.begin() + rank);
      return values.begin()[rank];
    };
    const std::ptrdiff_t strays = std::ssize(values) / 400;
    bulk.low[axis] = ranked(strays);
    bulk.high[axis] = ranked(std::ssize(values) - 1 - strays);
  }
  return bulk;
}

}  // namespace

Picture pictureOf(const Scene& scene) {
  const std::string bytes = pictureBytes(scene.film.picture);
  return inContext(scene.film.picture, [&] { return decodePicture(bytes); });
}

Rehearsal::Rehearsal(Device& device, const Scene& scene, double warmup, double seconds)
    : picture_(pictureOf(scene)), session_(device, scene, {.warmup = warmup}) {
  constexpr double longestWait = 60;  // s of play
  const double start = session_.simulation().time() + warmup;
  session_.runner.showAt(start);
  end_ = session_.runner.passage(start, seconds).end();
  patience_ = session_.runner.passage(start, std::max(seconds, longestWait)).end();
  interval_ = (patience_ - start) / std::max(seconds, longestWait) / 4;
  nextLook_ = scene.film.pictureAt.value_or(std::min(start + interval_, end_));
}

// Nothing more is to come, and a ball moves by less than a radius in a second of play.
bool Rehearsal::isAtRest() const {
  const Simulation& simulation = session_.simulation();
  return session_.runner.design().script.nextStop() == never &&
         simulation.emitters().outlook().nextDue == never &&
         4 * interval_ * simulation.measure().rmsSpeed < 0.5 * simulation.sizes().meanRadius();
}

void Rehearsal::takeStock() {
  Simulation& simulation = session_.simulation();
  const bool isAsked = session_.scene().film.pictureAt.has_value();
  calmLooks_ = isAtRest() ? calmLooks_ + 1 : 0;
  if (isAsked || calmLooks_ == 2 || nextLook_ == end_) {
    formedAt_ = nextLook_;
    balls_ = simulation.balls();
    for (Ball& ball : balls_)
      ball.position -= glm::dvec2(ball.velocity) * std::max(simulation.time() - nextLook_, 0.0);
  }
  const bool mayRest = simulation.losesEnergy() || session_.runner.design().script.nextStop() < never;
  isDone_ = isAsked || calmLooks_ == 2 || nextLook_ >= (mayRest ? patience_ : end_);
  nextLook_ = std::min(nextLook_ + interval_, nextLook_ < end_ ? end_ : never);
}

bool Rehearsal::advance(double budget) {
  for (const Stopwatch watch; !isDone_;) {
    // A batch is planned from the cost of the last, which may have held none of the emitters' dear turns. The
    // next look is too far off to end one that overruns, so none is longer than an epoch.
    session_.runner.advance({.budget = budget - watch.seconds(),
                             .past = nextLook_,
                             .step = session_.simulation().steps() + EPOCH_STEPS,
                             .cues = nextLook_});
    if (session_.simulation().time() >= nextLook_) takeStock();
    if (watch.seconds() >= budget) break;
  }
  return isDone_;
}

// The picture covers the balls, and loses its sides or its top and bottom to do so.
std::vector<std::uint32_t> Rehearsal::tints() const {
  constexpr std::uint32_t maxIds = 1 << 30;
  if (balls_.empty()) return {};
  if (balls_.back().id >= maxIds)
    throw Error("a picture needs balls whose ids are below {}", withCommas(maxIds));
  const double radius = session_.simulation().sizes().meanRadius();
  const Region bulk = bulkOf(balls_).grown(radius);
  const glm::dvec2 fit = bulk.size() / glm::dvec2(picture_.size),
                   size = glm::dvec2(picture_.size) * std::max(fit.x, fit.y);
  // Each ball takes the mean of what it covers.
  const Picture coarse =
      picture_.resized(glm::clamp(glm::ceil(size / radius), glm::dvec2(1), glm::dvec2(picture_.size)));

  std::vector<std::uint32_t> tints(balls_.back().id + std::size_t{1});
  for (const Ball& ball : balls_) {
    const glm::dvec2 place = 0.5 + (ball.position - bulk.centre()) / size * glm::dvec2(1, -1);
    const glm::uvec4 pixel = coarse.at(glm::floor(glm::clamp(place, 0.0, 1.0) * glm::dvec2(coarse.size)));
    const glm::uvec3 colour = (glm::uvec3(pixel) * pixel.a + glm::uvec3(40, 44, 64) * (255 - pixel.a)) / 255U;
    tints[ball.id] = 0xFF000000 | colour.r << 16 | colour.g << 8 | colour.b;
  }
  return tints;
}

}  // namespace balls
