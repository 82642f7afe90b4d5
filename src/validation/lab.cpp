#include "validation/lab.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "setup/start.hpp"

namespace balls {
namespace {

// Noise may widen a tolerance, but a run so erratic that it would widen it much has simply failed.
double widened(double tolerance, double standardError) {
  return std::clamp(4 * standardError, tolerance, 3 * tolerance);
}

}  // namespace

double Estimate::mean() const {
  return std::accumulate(samples_.begin(), samples_.end(), 0.0) / static_cast<double>(samples_.size());
}

double Estimate::standardError() const {
  if (samples_.size() < 2) return 0;
  const double centre = mean();
  const auto count = static_cast<double>(samples_.size());
  double squares = 0;
  for (const double sample : samples_) squares += (sample - centre) * (sample - centre);
  return std::sqrt(squares / (count * (count - 1)));
}

Simulation Lab::start(Scene scene, std::uint64_t repeat) const {
  scene.settings = adjusted(scene.settings);
  scene.settings.seed = ((scene.settings.seed - 1) << 20) + 1 + repeat;  // no two seeds share a repeat
  return std::move(*startScene(*device_, scene));
}

Simulation Lab::start(const Settings& settings, std::vector<Ball> balls) const {
  for (std::uint32_t id = 0; Ball & ball : balls) ball.id = id++;
  return {*device_, adjusted(settings), balls};
}

void Lab::near(const std::string& name, double expected, const Estimate& measured, double fraction,
               const std::string& source) const {
  const double tolerance = widened(fraction, measured.standardError() / std::abs(expected));
  report_({name, expected, measured.mean(), tolerance, true, source});
}

void Lab::within(const std::string& name, double expected, const Estimate& measured, double distance,
                 const std::string& source) const {
  const double tolerance = widened(distance, measured.standardError());
  report_({name, expected, measured.mean(), tolerance, false, source});
}

Measurements measureOver(Simulation& simulation, double seconds) {
  simulation.resetAverages();
  advanceBy(simulation, seconds);
  return simulation.measure();
}

double sumOfSpeeds(const Simulation& simulation) {
  double sum = 0;
  for (const Ball& ball : simulation.balls()) sum += glm::length(ball.velocity);
  return sum;
}

}  // namespace balls
