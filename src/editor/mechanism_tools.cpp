// The tools that add bodies, and hold them together.
#include "editor/draft/picking.hpp"
#include "editor/presets.hpp"
#include "editor/sketch.hpp"
#include "geometry/pieces.hpp"

namespace balls {
namespace {

// Lays a box flat on the nearest edge, or on the floor, if one is within its height.
void setDown(Component& box, const Scene& scene, double height) {
  const glm::dvec2 point = box.position;
  double nearest = 1.2 * height;
  const auto tryEdge = [&](glm::dvec2 from, glm::dvec2 to, double radius) {
    const glm::dvec2 along = glm::normalize(to.x < from.x ? from - to : to - from), up(-along.y, along.x);
    const double gap = distanceToSegment(point, from, to) - radius, above = glm::dot(point - from, up);
    if (!(gap < nearest) || up.y < 0.2 || glm::dot(point - from, to - from) < 0 ||
        glm::dot(point - to, from - to) < 0)
      return;
    nearest = gap;
    box.position = tidied(point + up * (radius + height / 2 - above));
    box.angle = std::round(directionOf(along) * 1e6) / 1e6 + 0.0;
  };
  if (!scene.settings.isPeriodic(1)) tryEdge({0, 0}, {scene.settings.size.x, 0}, 0);
  for (const Component& own : scene.apparatus.components) {
    for (const Convex& piece : own.isBarrier() ? convexPiecesOf(own) : std::vector<Convex>()) {
      for (std::size_t k = 0; k < piece.corners.size(); ++k) {
        const glm::dvec2 from = own.toWorld(piece.corners[k]),
                         to = own.toWorld(piece.corners[(k + 1) % piece.corners.size()]);
        // The corners run anticlockwise, so an upper edge runs to the left.
        if (to.x < from.x) tryEdge(from, to, piece.radius);
      }
    }
  }
}

std::unique_ptr<Gesture> block(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [&session = tools.session](Draft& draft, const Sketch& sketch) {
    const glm::dvec2 size = tidied(sketch.box.size() * glm::dvec2(1, sketch.isClick ? 0.5 : 1));
    Component box{.name = unusedName(draft.scene, "block"),
                  .position = tidied(sketch.box.centre()),
                  .shape = Rectangle{size}};
    if (sketch.isClick) setDown(box, draft.scene, size.y);
    box.motion = usualBody(session, box);
    draft.scene.apparatus.components.push_back(box);
    return sizeText(size);
  });
}

// The shapes that a joint at the pointer would hold. The first is one whose middle is there, such as a wheel,
// or else one that is free, or else the uppermost.
std::vector<std::size_t> shapesAt(const Scene& shown, const Pointer& pointer) {
  const std::vector<Component>& all = shown.apparatus.components;
  std::vector<std::size_t> found;
  for (std::size_t index = all.size(); index-- > 0;) {
    const Component& own = all[index];
    const bool isOn = componentAt({.apparatus = {{own}}}, pointer, true) ||
                      glm::distance(own.origin(), pointer.point) < 2 * slopPixels * pointer.pixel;
    if (own.isBarrier() && isOn) found.push_back(index);
  }
  std::ranges::stable_sort(found, std::greater{}, [&](std::size_t index) {
    return std::pair(glm::distance(all[index].origin(), pointer.point) < 2 * slopPixels * pointer.pixel,
                     all[index].body() != nullptr);
  });
  if (found.empty()) throw Error("click on the shape that is to turn");
  found.erase(
      std::remove_if(found.begin() + 1, found.end(), [&](std::size_t index) { return !all[index].moves(); }),
      found.end());
  // Two that are welded are one piece, which is to turn against the world.
  const auto weldsThem = [&](const Joint& own) {
    return own.kind == Joint::Kind::weld &&
           std::ranges::is_permutation(own.components, std::array{all[found[0]].name, all[found[1]].name});
  };
  found.resize(found.size() == 1 || std::ranges::any_of(shown.apparatus.joints, weldsThem) ? 1 : 2);
  return found;
}

// The joint that is clicked. For a motor, that may also be the one that the clicked shape already moves on.
std::optional<Item> jointAt(const Scene& shown, const Pointer& pointer, bool isForMotor) {
  if (const std::optional<Item> item = itemAt(shown, pointer);
      item && item->kind == Item::Kind::joint &&
      shown.apparatus.joints[item->index].kind != Joint::Kind::weld)
    return item;
  if (!isForMotor) return {};
  const std::string& name = shown.apparatus.components[shapesAt(shown, pointer).front()].name;
  const std::vector<Joint>& joints = shown.apparatus.joints;
  const auto found = std::ranges::find_if(joints, [&](const Joint& own) {
    return own.kind != Joint::Kind::weld && own.components.front() == name;
  });
  if (found == joints.end()) return {};
  return Item{Item::Kind::joint, static_cast<std::size_t>(found - joints.begin())};
}

template <bool hasMotor>
std::unique_ptr<Gesture> joint(Toolbox& tools, const Pointer& pointer) {
  const Scene shown = tools.draft().scene;
  if (const std::optional<Item> item = jointAt(shown, pointer, hasMotor)) {
    const Joint& own = shown.apparatus.joints[item->index];
    if (hasMotor && !own.motor)
      tools.commit(
          [&](Draft& draft) { draft.scene.apparatus.joints[item->index].motor = usualMotor(shown, own); });
    tools.selection = {*item};
    return nullptr;
  }
  return std::make_unique<Shaping>(
      tools, pointer,
      [&session = tools.session, shapes = shapesAt(shown, pointer)](Draft& draft, const Drag& drag) {
        Scene& scene = draft.scene;
        setFree(session, scene, shapes.front(), true);
        Joint made{.kind = drag.isClick ? Joint::Kind::hinge : Joint::Kind::slider};
        made.name = unusedName(scene, hasMotor ? "motor" : drag.isClick ? "hinge" : "slider");
        for (const std::size_t index : shapes) made.components.push_back(ownName(scene, index));
        const Component& own = scene.apparatus.components[shapes.front()];
        const glm::dvec2 middle = own.toWorld(bulkOf(own).centre);
        const auto isAt = [&](glm::dvec2 point) {
          return glm::distance(point, drag.from) < 2 * slopPixels * drag.pixel;
        };
        if (!isAt(own.origin())) made.at = drag.snap.point(drag.from);
        if (isAt(middle) && glm::distance(middle, own.origin()) > 1e-3 * drag.pixel) made.at = tidied(middle);
        if (!drag.isClick)
          made.direction = tidied(rotated({1, 0}, drag.snap.angle(directionOf(drag.to - drag.from))));
        if (hasMotor) made.motor = usualMotor(scene, made);
        scene.apparatus.joints.push_back(made);
        return drag.isClick ? std::string() : "slider, " + lineText(drag.to - drag.from);
      });
}

// A rope slides on it, as on the light pulley of a textbook. On a hinge it has a mass, and turns.
std::unique_ptr<Gesture> pulley(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, const Sketch& sketch) {
    const double radius = sketch.isClick ? 3 * roundStep(9 * sketch.pixel) : rounded(sketch.length(), 3);
    draft.scene.apparatus.components.push_back(
        {.name = unusedName(draft.scene, "pulley"), .position = sketch.from, .shape = Circle{radius}});
    return "radius " + quantityText(radius, "m");
  });
}

}  // namespace

std::span<const Tool> mechanismTools() {
  using enum Tool::Use;
  static constexpr auto table = std::to_array<Tool>(
      {{"Block", 'B', 0xF0C8,
        "Drag from corner to corner for a free block, or click to set one down on a ramp.", block, places},
       {"Hinge", 'H', 0xF192, "Click a shape to hinge it there, or drag from it for a slider.", joint<false>,
        joins},
       {"Motor", 'O', 0xF013, "Click a shape or a hinge to have it driven.", joint<true>, joins},
       {"Pulley", 'P', 0xF1CD,
        "Click or drag for a pulley. Then drag a link from one load, across it, to the other.", pulley,
        places}});
  return table;
}

}  // namespace balls
