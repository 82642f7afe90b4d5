#include "app/tools.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "setup/crowd.hpp"

namespace balls {
namespace {

constexpr double slopPixels = 6;

glm::dvec2 withinWorld(const Player& player, glm::dvec2 point) {
  return glm::clamp(point, glm::dvec2(0), player.simulation().settings().size);
}

std::optional<std::size_t> componentAt(const Player& player, const Camera& camera, glm::dvec2 point,
                                       float uiScale) {
  const Simulation& simulation = player.simulation();
  const double margin = slopPixels * uiScale / camera.pixelsPerMetre();
  return Obstacles(simulation.settings(), simulation.components().standing(), margin)
      .componentAt(point, margin);
}

void pour(Simulation& simulation, glm::dvec2 point, double radius, double elapsed) {
  const Ball usual = usualBall(simulation);
  const glm::dvec2 low(usual.radius);
  const glm::dvec2 high = glm::max(low, simulation.settings().size - low);
  const Region region{glm::clamp(point - 0.7 * radius, low, high),
                      glm::clamp(point + 0.7 * radius, low, high)};
  // A third of the brush's area in a tenth of a second.
  const double count = std::clamp(3 * elapsed * discArea(radius) / discArea(usual.radius), 1.0, 2000.0);
  simulation.pour({.region = region, .radius = {usual.radius, usual.radius}, .mass = usual.mass},
                  static_cast<std::uint64_t>(count));
}

}  // namespace

std::span<const ToolInfo> toolTable() {
  static constexpr std::array table{
      ToolInfo{"Grab", "Drag a ball and let go to throw it. Click on empty space to add one."},
      ToolInfo{"Pour", "Hold the button to pour in balls."},
      ToolInfo{"Erase", "Hold the button to erase balls."},
      ToolInfo{"Attract", "Hold the button to pull balls in."},
      ToolInfo{"Repel", "Hold the button to push balls away."},
      ToolInfo{"Heat", "Hold the button to speed balls up."},
      ToolInfo{"Cool", "Hold the button to slow balls down."},
      ToolInfo{"Draw", "Drag to draw a wall, or click for a peg."},
      ToolInfo{"Move", "Drag a wall or a peg to move it. Delete removes the one under the cursor."},
      ToolInfo{"Inspect", "Click a ball to see its values and its path."},
  };
  return table;
}

void Tools::choose(Tool tool) {
  tool_ = tool;
  pressedAt_.reset();
  moving_.reset();
  preview_.reset();
}

void Tools::letGo() {
  choose(tool_);
  inspected_.reset();
  trail_.clear();
}

void Tools::press(Player& player, const Camera& camera, glm::dvec2 point, float uiScale) {
  Simulation& simulation = player.simulation();
  if (tool_ == Tool::inspect) {
    const auto nearest = simulation.nearest(point, slopPixels * uiScale / camera.pixelsPerMetre());
    inspected_ = nearest ? simulation.ball(nearest->id) : std::nullopt;
    trail_.clear();
    return;
  }
  if (tool_ == Tool::move) moving_ = componentAt(player, camera, point, uiScale);
  if (tool_ == Tool::move && !moving_) return;
  player.remember();
  pressedAt_ = withinWorld(player, point);
  // A click may be over before the next frame.
  if (usesBrush()) applyBrush(player, point, brushPixels * uiScale / camera.pixelsPerMetre(), 1.0 / 60);
}

// Strengths are set against the balls' own speeds, or a leisurely one on screen if they are at rest.
void Tools::applyBrush(Player& player, glm::dvec2 point, double radius, double elapsed) const {
  Simulation& simulation = player.simulation();
  elapsed = std::min(elapsed, 0.05);
  if (tool_ == Tool::pour) return pour(simulation, point, radius, elapsed);
  const double fall = std::sqrt(std::abs(simulation.settings().gravity) * radius);
  const double speed = std::max({player.measurements().rmsSpeed, fall, 0.2 * radius / player.timeRate()});
  Brush brush{.centre = withinWorld(player, point), .radius = radius, .erase = tool_ == Tool::erase};
  if (tool_ == Tool::attract || tool_ == Tool::repel) {
    brush.pull = (tool_ == Tool::attract ? 25 : -25) * speed * elapsed;
    brush.scale = std::exp(-(tool_ == Tool::attract ? 10 : 4) *
                           elapsed);  // so that holding on does not heat without end
  } else if (tool_ == Tool::heat) {
    brush.jiggle = speed * std::sqrt(8 * elapsed);
  } else if (tool_ == Tool::cool) {
    brush.scale = std::exp(-10 * elapsed);
  }
  simulation.brush(brush);
}

void Tools::updatePreview(const Player& player, const Camera& camera, glm::dvec2 point, float uiScale) {
  point = withinWorld(player, point);
  const glm::dvec2 drag = point - *pressedAt_;
  const double pixel = uiScale / camera.pixelsPerMetre();
  if (moving_) {
    preview_ = player.simulation().components().standing().at(*moving_);
    preview_->position = withinWorld(player, preview_->position + drag);
  } else if (glm::length(drag) < slopPixels * pixel) {
    preview_ = Component{.position = *pressedAt_, .radius = 14 * pixel};
  } else {
    preview_ = Component{.position = point - drag / 2.0,
                         .outline = Outline::polyline,
                         .fill = Fill::flat,
                         .points = {-drag / 2.0, drag / 2.0},
                         .thickness = 4 * pixel};
  }
}

void Tools::update(Player& player, Camera& camera, glm::dvec2 point, double elapsed, float uiScale) {
  if (pressedAt_ && usesBrush())
    applyBrush(player, point, brushPixels * uiScale / camera.pixelsPerMetre(), elapsed);
  if (pressedAt_ && !usesBrush()) updatePreview(player, camera, point, uiScale);
  if (inspected_) inspected_ = player.simulation().ball(inspected_->id);
  if (!inspected_) return;
  const glm::dvec2 shown = inspected_->position - glm::dvec2(inspected_->velocity) * player.look().lag;
  if (trail_.empty() || trail_.back() != shown) trail_.push_back(shown);
  if (trail_.size() > 1500) trail_.pop_front();
  if (following) camera.lookAt(shown);
}

std::vector<Component> Tools::withPreview(std::vector<Component> components) const {
  if (preview_) (moving_ ? components.at(*moving_) : components.emplace_back()) = *preview_;
  return components;
}

void Tools::release(Player& player, const Camera& camera, glm::dvec2 point, float uiScale) {
  if (pressedAt_ && !usesBrush()) {
    updatePreview(player, camera, point, uiScale);
    const std::vector<Component> components = withPreview(player.simulation().components().list());
    const bool mayEnclose = preview_->outline == Outline::polygon || preview_->fill == Fill::interior;
    choose(tool_);
    player.simulation().setComponents(components);
    if (mayEnclose) freeTrappedBalls(player.simulation());
  }
  choose(tool_);
}

bool Tools::deleteComponent(Player& player, const Camera& camera, glm::dvec2 point, float uiScale) {
  const auto index = componentAt(player, camera, point, uiScale);
  if (!index) return false;
  player.remember();
  std::vector<Component> components = player.simulation().components().list();
  components.erase(components.begin() + static_cast<std::ptrdiff_t>(*index));
  player.simulation().setComponents(components);
  return true;
}

}  // namespace balls
