#include "app/panels/instrument_view.hpp"

#include <imgui.h>

#include <algorithm>

#include "app/panels/widgets.hpp"

namespace balls {
namespace {

constexpr const char* timeLabel = "time (s)";

template <typename Value>
Curve curveOf(std::string label, const std::vector<Sample>& samples, const Value& value) {
  Curve curve{std::move(label), {}};
  for (const Sample& sample : samples) curve.points.emplace_back(sample.time, value(sample));
  return curve;
}

// A rate has no value at the first sample, and is noisy at each, so the reading is its recent mean.
template <typename Value>
void drawRate(std::string_view name, std::string_view unit, std::vector<Sample> samples, const Value& value) {
  std::erase_if(samples, [](const Sample& sample) { return sample.seconds <= 0; });
  double sum = 0;
  double seconds = 0;
  for (const Sample& sample : std::span(samples).last(std::min<std::size_t>(samples.size(), 100))) {
    sum += value(sample) * sample.seconds;
    seconds += sample.seconds;
  }
  drawPlot({fmt::format("{}: {:.4g} {}", name, seconds > 0 ? sum / seconds : 0, unit),
            timeLabel,
            {curveOf("", samples, value)}});
  remark(fmt::format("The mean is over the last {:.3g} s.", seconds));
}

void drawMonitors(const Playback& playback) {
  constexpr std::array labels{"x (m)",         "y (m)",   "speed (m/s)",
                              "direction (°)", timeLabel, "wavelength (nm, or Å for neutrons)"};
  const std::vector<MonitorHistogram> monitors = Instruments::monitors(playback);
  for (const MonitorHistogram& monitor : monitors) {
    const Component& component = *monitor.component;
    drawPlot({.title = fmt::format("{}: {} {}", component.name.empty() ? "Counted" : component.name,
                                   monitor.reading.detected, monitor.ofRays ? "rays" : "balls"),
              .xLabel = labels.at(static_cast<std::size_t>(component.histogram->quantity)),
              .bars = &monitor.counts,
              .errors = monitor.reading.errors});
  }
  if (monitors.empty()) remark("This scene has no monitor. The Galton board has one.");
}

}  // namespace

void InstrumentView::chooseFor(const Playback& playback) {
  const std::vector<Component>& components = playback.session.simulation().components().list();
  kind_ = playback.session.scene().optics.hasRays() ? Kind::none : Kind::energy;
  wall_ = 0;
  if (std::ranges::any_of(playback.session.scene().groups, &Group::equalSpeeds)) kind_ = Kind::speeds;
  for (const Component& component : components) {
    if (component.bins() > 0 && !playback.session.scene().optics.ballsMakeLight()) kind_ = Kind::monitors;
    if (component.piston() == nullptr) continue;
    // The gas is on the side that the load presses on, and only that wall is sure to be covered by it.
    kind_ = Kind::pressure;
    const glm::dvec2 push = component.axis() * component.piston()->force;
    wall_ = 1 + (push.x < 0 ? layout::WALL_LEFT : push.x > 0 ? layout::WALL_RIGHT : layout::WALL_FLOOR);
  }
}

void InstrumentView::drawPressure(const Playback& playback, const std::vector<Sample>& samples) {
  if (playback.session.simulation().settings().boundary == Boundary::periodic) {
    wall_ = 0;
  } else {
    ImGui::Combo("On", &wall_, "All walls\0The left wall\0The right wall\0The floor\0The ceiling\0");
  }
  drawRate("Pressure", "N/m", samples, [&](const Sample& sample) {
    return wall_ == 0 ? sample.pressure : sample.wallPressures.at(static_cast<std::size_t>(wall_ - 1));
  });
}

void InstrumentView::draw(const Playback& playback, Instruments& instruments) {
  int kind = static_cast<int>(kind_);
  ImGui::Combo(
      "Plot", &kind,
      "Energy\0Momentum\0Temperature\0Pressure\0Collision rate\0Speeds\0Density by height\0Monitors\0None\0",
      9);
  kind_ = static_cast<Kind>(kind);
  const std::vector<Sample>& samples = instruments.samples();
  const Measurements& now = playback.measurements();
  switch (kind_) {
    case Kind::energy:
      return drawPlot(
          {"Energy (J)",
           timeLabel,
           {curveOf("total", samples, [](const Sample& s) { return s.now.energy(); }),
            curveOf("kinetic", samples, [](const Sample& s) { return s.now.kineticEnergy; }),
            curveOf("potential", samples, [](const Sample& s) { return s.now.potentialEnergy; })}});
    case Kind::momentum:
      return drawPlot({"Momentum (kg m/s)",
                       timeLabel,
                       {curveOf("x", samples, [](const Sample& s) { return s.now.momentum.x; }),
                        curveOf("y", samples, [](const Sample& s) { return s.now.momentum.y; })}});
    case Kind::temperature:
      return drawPlot({fmt::format("Temperature: kT = {:.4g} J", now.temperature),
                       timeLabel,
                       {curveOf("", samples, [](const Sample& s) { return s.now.temperature; })}});
    case Kind::pressure:
      return drawPressure(playback, samples);
    case Kind::collisions:
      return drawRate("Collisions", "a second, each ball", samples,
                      [](const Sample& s) { return s.collisionRate; });
    case Kind::speeds: {
      const Distributions& counted = instruments.distributions(playback);
      Curve maxwell{fmt::format("Maxwell, at the measured kT = {:.3g} J", now.temperature), {}};
      for (const double value : counted.maxwell.values)
        maxwell.points.emplace_back(counted.maxwell.centre(maxwell.points.size()), value);
      return drawPlot({"Balls at each speed", "speed (m/s)", {maxwell}, &counted.speeds});
    }
    case Kind::density:
      return drawPlot({"Density (balls/m²)", "height (m)", {}, &instruments.distributions(playback).density});
    case Kind::monitors:
      return drawMonitors(playback);
    case Kind::none:
      return;
  }
}

}  // namespace balls
