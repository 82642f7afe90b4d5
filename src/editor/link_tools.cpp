// The tools that tie balls together.
#include "editor/presets.hpp"
#include "editor/sketch.hpp"
#include "engine/measure/queries.hpp"

namespace balls {
namespace {

// From a ball to another or to a point, or from a point to a ball. A click on a ball pins it.
class Linking : public Gesture {
 public:
  Linking(Toolbox& tools, const Pointer& pointer) : tools_(&tools), from_(endAt(pointer, {})), to_(from_) {}

  void move(const Pointer& pointer) override { to_ = endAt(pointer, from_.point); }

  void release(const Pointer& pointer) override {
    isOver = true;
    move(pointer);
    if (from_.ball) from_.ball = findBall(frame(), from_.ball->id);
    if (from_.ball) from_.point = from_.ball->position;
    if (from_.ball || to_.ball) return tools_->commit([&](Draft& draft) { addLink(draft.scene); });
    if (glm::distance(from_.point, to_.point) < 4 * slopPixels * pointer.pixel)
      throw Error("drag from a ball to another or to a point, or across open space for a chain");
    tools_->commit([&](Draft& draft) { addChain(draft.scene, pointer.pixel); });
  }

  std::string preview(Draft& draft) const override {
    const std::optional<Ball> ball = from_.ball ? findBall(frame(), from_.ball->id) : std::nullopt;
    draft.lines.push_back({0, ball ? ball->position : from_.point, to_.point});
    return lineText(to_.point - draft.lines.back().from);
  }

 private:
  struct End {
    glm::dvec2 point;
    std::optional<Ball> ball{};
  };

  [[nodiscard]] const FrameState& frame() const { return tools_->session.simulation(); }

  [[nodiscard]] End endAt(const Pointer& pointer, std::optional<glm::dvec2> start) const {
    if (const auto ball = ballNear(frame(), pointer.point, slopPixels * pointer.pixel / 2))
      return {ball->position, ball};
    const Snap snap = tools_->snapFor(tools_->session.scene(), pointer);
    return {glm::clamp(start ? snap.end(*start, pointer.point) : snap.point(pointer.point), glm::dvec2(0),
                       frame().settings().size)};
  }

  void addLink(Scene& scene) const {
    const auto& [first, second] = from_.ball ? std::tie(from_, to_) : std::tie(to_, from_);
    const bool joinsBalls = second.ball && second.ball->id != first.ball->id,
               pins = second.ball && !joinsBalls;
    Link link{.kind = pins ? Link::Kind::rod : tools_->settings.link};
    link.name = unusedName(scene, pins ? "pin" : Link::kindNames.at(static_cast<std::size_t>(link.kind)));
    if (joinsBalls) {
      link.ends.balls = {1.0 * first.ball->id, 1.0 * second.ball->id};
    } else {
      link.ends = {.ball = first.ball->id, .anchor = pins ? first.point : second.point};
    }
    const double length =
        pins ? 0 : rounded(glm::length(scene.settings.shortestWay(second.point - first.point)), 7);
    // At the start, a rod is as long as its ends are apart, however they are moved.
    if (pins || link.kind != Link::Kind::rod || frame().steps() > 0) link.ends.length = length;
    if (link.kind == Link::Kind::spring)
      link.stiffness = usualStiffness(tools_->session, first.ball->mass, length);
    scene.links.push_back(link);
  }

  // It hangs from where the drag began.
  void addChain(Scene& scene, double pixel) const {
    const BallSizes usual = usualSizes(tools_->session);
    const double radius = std::min(usual.radius.low, rounded(6 * pixel, 1));
    const Region inside = Region{{0, 0}, scene.settings.size}.grown(-radius);
    const Points line{glm::clamp(from_.point, inside.low, inside.high),
                      glm::clamp(to_.point, inside.low, inside.high)};
    const double count = std::clamp(glm::distance(line[0], line[1]) / (2.2 * radius), 1.0, 199.0) + 1;
    const double mass = rounded(*usual.mass * std::max(0.2, radius / usual.radius.low), 2);
    const std::string name = unusedName(scene, "chain");
    scene.groups.push_back({.name = name,
                            .count = static_cast<std::uint64_t>(count),
                            .sizes = {{radius, radius}, mass},
                            .paint = Paint::rainbow,
                            .line = line});
    Link link{.name = name, .ends = {.chain = name, .pins = {line[0]}}, .kind = tools_->settings.link};
    if (link.kind == Link::Kind::spring)
      link.stiffness = usualStiffness(tools_->session, count * mass, 2 * radius);
    scene.links.push_back(link);
  }

  Toolbox* tools_;
  End from_, to_;
};

std::unique_ptr<Gesture> link(Toolbox& tools, const Pointer& pointer) {
  return std::make_unique<Linking>(tools, pointer);
}

std::unique_ptr<Gesture> jelly(Toolbox& tools, const Pointer& pointer) {
  return sketching(
      tools, pointer,
      [usual = usualSizes(tools.session), speed = usualSpeed(tools.session)](Draft& draft,
                                                                             const Sketch& sketch) {
        const glm::dvec2 size = sketch.box.size();
        const double radius = std::min(usual.radius.low, rounded(std::min(size.x, size.y) / 14, 1));
        // Whole rows, a quarter wider than they need be.
        const glm::dvec2 lines =
            glm::min(glm::floor((size - 2 * radius) / (2.5 * radius * glm::dvec2(1, 0.866))) + 1.0, 300.0);
        const auto count = static_cast<std::uint64_t>(lines.x * lines.y - std::floor(lines.y / 2));
        const double mass = rounded(*usual.mass * std::pow(radius / usual.radius.low, 2), 2);
        const std::string name = unusedName(draft.scene, "jelly");
        draft.scene.groups.push_back({.name = name,
                                      .count = count,
                                      .region = sketch.box,
                                      .layout = Layout::crystal,
                                      .sizes = {{radius, radius}, mass},
                                      .paint = Paint::rainbow});
        draft.scene.links.push_back(meshOfSprings(name, mass, 2.5 * radius, speed));
        return fmt::format("{}, {} balls", sizeText(size), withCommas(count));
      });
}

}  // namespace

std::span<const Tool> linkTools() {
  static constexpr auto table = std::to_array<Tool>(
      {{"Link", ';', 0xF0C1,
        "Drag from a ball to another or to a point, or across open space for a chain. A click pins.", link,
        Tool::Use::links},
       {"Jelly", '/', 0xF1B2, "Drag a box to fill it with balls on springs.", jelly, Tool::Use::places}});
  return table;
}

}  // namespace balls
