// The tools that tie things together.
#include "editor/presets.hpp"
#include "editor/sketch.hpp"
#include "engine/measure/queries.hpp"

#include "editor/draft/picking.hpp"
#include "geometry/pieces.hpp"
#include "session/edits/liquid_edits.hpp"

namespace balls {
namespace {

// From a ball or a shape that moves to another or to a point, and over the circles that it crosses. A click
// on a ball pins it, or takes its pin away.
class Linking : public Gesture {
 public:
  Linking(Toolbox& tools, const Pointer& pointer) : tools_(&tools), from_(endAt(pointer, {})), to_(from_) {}

  void move(const Pointer& pointer) override {
    to_ = endAt(pointer, from_.point);
    const Scene shown = tools_->draft().scene;
    const std::optional<std::size_t> index = componentAt(shown, pointer);
    if (!index || index == from_.component || !from_.isOnSomething() ||
        std::ranges::count(crossed_, *index) > 0)
      return;
    const Component& own = shown.apparatus.components[*index];
    if (own.isBarrier() && own.outline().isCircle() && own.fill == Fill::solid && own.copies == Copies())
      crossed_.push_back(*index);
  }

  void release(const Pointer& pointer) override {
    isOver = true;
    move(pointer);
    if (from_.ball) from_.ball = findBall(frame(), from_.ball->id);
    if (from_.ball) from_.point = from_.ball->position;
    if (to_.component == from_.component) to_.component.reset();
    std::erase(crossed_, to_.component);
    if (const std::optional<std::size_t> pinning = clickedPin())
      return tools_->commit([&](Draft& draft) { removePin(draft.scene.links, *pinning); });
    // A shape that is still for now may be set moving later, and must then take the link with it.
    if (from_.ball || from_.component) holdToFixed(to_);
    if (to_.ball || (to_.component && !from_.component && givesWay(*to_.component))) holdToFixed(from_);
    // A line across open space that starts on something that is driven is a chain that hangs from it.
    const bool isDrivenAlone = from_.component && !to_.isOnSomething() && !givesWay(*from_.component);
    if (!isDrivenAlone && (from_.isOnSomething() || to_.isOnSomething()))
      return tools_->commit([&](Draft& draft) { addLink(draft.scene); });
    if (glm::distance(from_.point, to_.point) < 4 * slopPixels * pointer.pixel)
      throw Error("drag from a ball to another or to a point, or across open space for a chain");
    tools_->commit([&](Draft& draft) { addChain(draft.scene, pointer.pixel); });
  }

  std::string preview(Draft& draft) const override {
    const std::optional<Ball> ball = from_.ball ? findBall(frame(), from_.ball->id) : std::nullopt;
    glm::dvec2 last = ball ? ball->position : from_.point;
    for (const std::size_t index : crossed_) {
      const glm::dvec2 next = draft.scene.apparatus.components.at(index).origin();
      draft.lines.push_back({0, std::exchange(last, next), next});
    }
    draft.lines.push_back({0, last, to_.point});
    return lineText(to_.point - draft.lines.back().from);
  }

 private:
  struct End {
    glm::dvec2 point;
    std::optional<Ball> ball{};
    std::optional<std::size_t> component{}, fixed{};  // one that moves, or else one that does not

    [[nodiscard]] bool isOnSomething() const { return ball || component; }
  };

  [[nodiscard]] const FrameState& frame() const { return tools_->session.simulation(); }

  [[nodiscard]] bool givesWay(std::size_t component) const {
    return tools_->session.scene().apparatus.components.at(component).givesWay();
  }

  void holdToFixed(End& end) {
    const bool isToPin = from_.component && !givesWay(*from_.component);  // the far end of a chain
    if (!end.fixed || isToPin) return;
    end.component = end.fixed;
    std::erase(crossed_, *end.fixed);
  }

  // The link that pins the ball that has been clicked.
  [[nodiscard]] std::optional<std::size_t> clickedPin() const {
    if (!from_.ball || !to_.ball || from_.ball->id != to_.ball->id || !crossed_.empty()) return {};
    for (const ConstraintLine& line : constraintLines(frame())) {
      const LinkEnds& ends = tools_->session.scene().links.at(line.link).ends;
      if (line.ids == glm::uvec2(from_.ball->id, NO_BALL) && (!ends.pins.empty() || ends.length == 0.0))
        return line.link;
    }
    return {};
  }

  void removePin(std::vector<Link>& links, std::size_t index) const {
    Points& pins = links[index].ends.pins;
    if (pins.empty()) {
      links.erase(links.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      pins.erase(std::ranges::min_element(pins, {},
                                          [&](glm::dvec2 pin) { return glm::distance(pin, from_.point); }));
    }
  }

  [[nodiscard]] End endAt(const Pointer& pointer, std::optional<glm::dvec2> start) const {
    if (const auto ball = solidNear(frame(), pointer.point, slopPixels * pointer.pixel / 2))
      return {ball->position, ball};
    const Scene shown = tools_->draft().scene;
    const Snap snap = tools_->snapFor(shown, pointer);
    std::optional<std::size_t> fixed;
    if (const std::optional<std::size_t> index = componentAt(shown, pointer, true)) {
      const Component& own = shown.apparatus.components[*index];
      const bool isAtMiddle = glm::distance(own.origin(), pointer.point) < 2 * slopPixels * pointer.pixel;
      if (own.moves() || own.glide) return {isAtMiddle ? own.origin() : snap.point(pointer.point), {}, index};
      if (own.isBarrier() && own.copies == Copies()) fixed = index;
    }
    return {glm::clamp(start ? snap.end(*start, pointer.point) : snap.point(pointer.point), glm::dvec2(0),
                       frame().settings().size),
            {},
            {},
            fixed};
  }

  // In the order of a link's ends: balls, components, and an anchor.
  [[nodiscard]] LinkEnds endsIn(Scene& scene) const {
    const auto rankOf = [](const End& end) { return end.ball ? 0 : end.component ? 1 : 2; };
    const bool isReversed = rankOf(to_) < rankOf(from_);
    LinkEnds ends;
    for (const End& end : {isReversed ? to_ : from_, isReversed ? from_ : to_}) {
      if (end.component) {
        ends.components.push_back(ownName(scene, *end.component));
        ends.at.push_back(end.point);
      } else if (!end.ball || ends.ball == end.ball->id) {
        ends.anchor = end.point;
      } else if (ends.ball) {
        ends.balls = {1.0 * *std::exchange(ends.ball, {}), 1.0 * end.ball->id};
      } else {
        ends.ball = end.ball->id;
      }
    }
    for (const std::size_t index : crossed_)
      ends.over.insert(isReversed ? ends.over.begin() : ends.over.end(), ownName(scene, index));
    return ends;
  }

  // In kg: of whatever it holds.
  [[nodiscard]] double loadIn(const Scene& scene) const {
    for (const End& end : {from_, to_}) {
      if (end.ball) return end.ball->mass;
      if (end.component && scene.apparatus.components[*end.component].givesWay())
        return bulkOf(scene.apparatus.components[*end.component]).mass;
    }
    throw Error("neither end of that link could give way. Make one of them free");
  }

  void addLink(Scene& scene) const {
    const double load = loadIn(scene);
    Link link{.ends = endsIn(scene), .kind = tools_->settings.link};
    const bool pins = from_.ball && to_.ball && from_.ball->id == to_.ball->id && crossed_.empty();
    if (pins) link.kind = Link::Kind::rod;
    if (!crossed_.empty() && link.kind == Link::Kind::rod) link.kind = Link::Kind::rope;
    link.name = unusedName(scene, pins ? "pin" : Link::kindNames.at(static_cast<std::size_t>(link.kind)));
    const double length =
        pins ? 0 : rounded(glm::length(scene.settings.shortestWay(to_.point - from_.point)), 7);
    if (link.ends.reachesComponents() && length == 0)
      throw Error("drag from the shape to where the link is to end. To pin a shape, use Hinge");
    // At the start, a rod is as long as its ends are apart, however they are moved.
    if (crossed_.empty() && (pins || link.kind != Link::Kind::rod || frame().steps() > 0))
      link.ends.length = length;
    if (link.kind == Link::Kind::spring) link.stiffness = usualStiffness(tools_->session, load, length);
    scene.links.push_back(link);
  }

  // It hangs from where the drag began. If that is on a shape, its other end is pinned too.
  void addChain(Scene& scene, double pixel) const {
    const BallSizes usual = usualSizes(tools_->session);
    const double radius = std::min(usual.radius.low, rounded(6 * pixel, 1));
    const Region inside = Region{{0, 0}, scene.settings.size}.grown(-radius);
    Points line{glm::clamp(from_.point, inside.low, inside.high),
                glm::clamp(to_.point, inside.low, inside.high)};
    // It starts clear of a shape that holds it.
    const auto isClear = [&](const Component& holder) {
      const Outline outline = holder.outline();
      const glm::dvec2 point = holder.toFrame(line[0]);
      return !(outline.isClosed && outline.fill != Fill::interior && outline.encloses(point)) &&
             outline.distanceTo(point) > 1.5 * radius + outline.thickness;
    };
    while (from_.component && !isClear(scene.apparatus.components[*from_.component]) &&
           glm::distance(line[0], line[1]) > 3 * radius)
      line[0] += glm::normalize(line[1] - line[0]) * radius;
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
    if (from_.component) link.ends.pins = {line[1]};
    scene.links.push_back(link);
    if (!from_.component) return;
    scene.links.push_back({.name = unusedName(scene, "rod"),
                           .ends = {.ball = frame().nextId(),
                                    .components = {ownName(scene, *from_.component)},
                                    .at = {from_.point}}});
  }

  Toolbox* tools_;
  End from_, to_;
  std::vector<std::size_t> crossed_;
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
        "Drag from a ball or a body to another or to a point, or across open space for a chain. A click "
        "pins or unpins.",
        link, Tool::Use::links},
       {"Jelly", '/', 0xF1B2, "Drag a box to fill it with balls on springs.", jelly, Tool::Use::places}});
  return table;
}

}  // namespace balls
