// The tools that add balls, components and sources to the scene.
#include "editor/presets.hpp"
#include "editor/sketch.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/size_statistics.hpp"
#include "geometry/obstacles.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// Adds components with the chosen finish, which is worked out once.
class Finisher {
 public:
  explicit Finisher(const Toolbox& tools) : finish_(tools.settings.finish) {
    Scene trial = tools.session.scene();
    trial.apparatus.components.push_back({.shape = Circle{1}});
    trial = changed(trial, finishFor(tools.session, trial, trial.apparatus.components.size() - 1, finish_));
    model_ = trial.apparatus.components.back();
    materials_ = trial.optics.materials;
  }

  void add(Draft& draft, Component component, std::string_view stem) const {
    // Only a closed shape can be filled with glass.
    if (model_.interface() == nullptr || component.outline().isClosed) {
      component.surface = model_.surface;
      component.colour = model_.colour;
      draft.scene.optics.materials = materials_;
    }
    // A level counter counts what falls through it, and not the rebounds.
    if (auto* counter = std::get_if<Monitor>(&component.surface);
        counter != nullptr && draft.scene.settings.gravity > 0 &&
        std::holds_alternative<Segment>(component.shape) && std::abs(component.angle) < 45)
      counter->side = Monitor::Side::front;
    const bool isNamedForIt = finish_ == "Drain" || finish_ == "Counter";
    component.name = unusedName(draft.scene, isNamedForIt ? lowerCase(finish_) : std::string(stem));
    draft.scene.apparatus.components.push_back(std::move(component));
  }

 private:
  std::string finish_;
  Component model_;
  std::vector<Material> materials_;
};

struct DrawnShape {
  const char* stem;  // of its name
  std::string caption;
};

// `make` sets the shape.
template <DrawnShape (*make)(Component&, const Sketch&)>
std::unique_ptr<Gesture> drawing(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [finisher = Finisher(tools)](Draft& draft, const Sketch& sketch) {
    Component component{.position = sketch.from};
    auto [stem, caption] = make(component, sketch);
    finisher.add(draft, component, stem);
    return caption;
  });
}

DrawnShape circle(Component& component, const Sketch& sketch) {
  const double radius = sketch.isClick ? rounded(14 * sketch.pixel, 2) : rounded(sketch.length(), 3);
  component.shape = Circle{radius};
  return {sketch.isClick ? "peg" : "circle", "radius " + quantityText(radius, "m")};
}

DrawnShape wall(Component& component, const Sketch& sketch) {
  if (sketch.isClick) return circle(component, sketch);
  component.shape = Segment{{{}, sketch.thickness(4)}};
  setEnds(component, sketch.from, sketch.to);
  return {"wall", lineText(sketch.to - sketch.from)};
}

DrawnShape box(Component& component, const Sketch& sketch) {
  component = {.position = tidied(sketch.box.centre()),
               .shape = Rectangle{tidied(sketch.box.size()), sketch.thickness(4) / 2},
               .fill = Fill::flat};
  return {"box", sizeText(sketch.box.size())};
}

DrawnShape arc(Component& component, const Sketch& sketch) {
  const double radius = sketch.isClick ? rounded(90 * sketch.pixel, 1) : rounded(sketch.length(), 3);
  component.shape = Arc{radius, 50, sketch.thickness(4)};
  component.angle = sketch.isClick ? 90 : std::round(directionOf(sketch.to - sketch.from));
  return {"ring", "radius " + quantityText(radius, "m")};
}

template <bool isPolygon>
std::unique_ptr<Gesture> chain(Toolbox& tools, const Pointer& pointer) {
  const double thickness = rounded(4 * pointer.pixel, 1);
  return std::make_unique<Clicks>(
      tools, pointer, isPolygon ? 3 : 2, 10'000,
      [thickness, finisher = Finisher(tools)](Draft& draft, Points points, bool isClosed) {
        Component component{.position = tidied(Region::around(points).centre())};
        if (points.size() == 2) {
          component.shape = Segment{{{}, thickness}};
          setEnds(component, points[0], points[1]);
          return finisher.add(draft, component, "wall");
        }
        for (glm::dvec2& point : points) point = tidied(point - component.position);
        component.shape = isPolygon  ? Shape(Polygon{{points}})
                          : isClosed ? Shape(Polygon{{points, thickness}})
                                     : Shape(Polyline{{points, thickness}});
        if (!isPolygon && isClosed) component.fill = Fill::flat;
        finisher.add(draft, component, isPolygon ? "polygon" : "chain");
      });
}

std::unique_ptr<Gesture> ball(Toolbox& tools, const Pointer& pointer) {
  const Scene shown = tools.draft().scene;
  Ball made = usualBall(tools.session);
  made.id = NO_BALL;
  made.position = placeFor(shown, pointer.point, made.radius, Snap{tools.snapFor({}, pointer).step});
  return std::make_unique<Shaping>(
      tools, pointer, [made, seconds = tools.arrowSeconds](Draft& draft, const Drag& drag) {
        Ball& own = draft.balls.emplace_back(made);
        if (!drag.isClick) own.velocity = roundedVelocity((drag.to - drag.from) / seconds, drag.snap);
        return quantityText(glm::length(own.velocity), "m/s");
      });
}

std::unique_ptr<Gesture> fill(Toolbox& tools, const Pointer& pointer) {
  const Session& session = tools.session;
  const FrameState& frame = session.simulation();
  const double taken = (frame.hasLiquid() ? frame.liquids().sums().solid.total.z
                                          : frame.count() * discArea(frame.sizes().meanRadius())) /
                       session.scene().settings.area();
  const double packing = std::clamp(0.3 - taken, 0.01, 0.25);
  return sketching(tools, pointer,
                   [packing, sizes = usualSizes(session), speed = rounded(usualSpeed(session), 1)](
                       Draft& draft, const Sketch& sketch) {
                     const glm::dvec2 size = sketch.box.size();
                     const auto count = static_cast<std::uint64_t>(
                         std::max(1.0, rounded(packing * size.x * size.y / discArea(sizes.radius.low), 2)));
                     draft.scene.groups.push_back({.name = unusedName(draft.scene, "group"),
                                                   .count = count,
                                                   .region = sketch.box,
                                                   .sizes = sizes,
                                                   .speed = speed});
                     return fmt::format("{}, {} balls", sizeText(size), withCommas(count));
                   });
}

std::unique_ptr<Gesture> emitter(Toolbox& tools, const Pointer& pointer) {
  const Session& session = tools.session;
  const double speed = rounded(usualSpeed(session) / 2, 1);
  return sketching(tools, pointer, [speed, sizes = usualSizes(session)](Draft& draft, const Sketch& sketch) {
    const double rate = rounded(
        0.06 * std::max(sketch.box.size().x, 4 * sizes.radius.low) * speed / discArea(sizes.radius.low), 1);
    draft.scene.apparatus.emitters.push_back({.name = unusedName(draft.scene, "source"),
                                              .region = sketch.box,
                                              .rate = rate,
                                              .speed = {speed, speed},
                                              .sizes = sizes});
    return sizeText(sketch.box.size());
  });
}

std::unique_ptr<Gesture> lamp(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, const Sketch& sketch) {
    const double direction = sketch.isClick ? 0 : std::round(directionOf(sketch.to - sketch.from));
    draft.scene.optics.sources.push_back({.name = unusedName(draft.scene, "lamp"),
                                          .position = sketch.from,
                                          .direction = direction,
                                          .width = sketch.thickness(8),
                                          .wavelength = {400, 700}});
    return quantityText(direction, "°");
  });
}

}  // namespace

glm::dvec2 placeFor(const Scene& scene, glm::dvec2 point, double radius, const Snap& snap) {
  const Obstacles obstacles(scene.settings, scene.apparatus.components, 2 * radius);
  const Region inside = Region{{0, 0}, scene.settings.size}.grown(-radius);
  // Beside a surface only x is rounded, since the ball is then set down on that.
  const glm::dvec2 along(snap.length(point.x), point.y);
  if (obstacles.hasRoom(snap.point(point), 2 * radius)) {
    point = snap.point(point);
  } else if (obstacles.hasRoom(along, radius) == obstacles.hasRoom(point, radius)) {
    point = along;
  }
  point = glm::clamp(point, inside.low, inside.high);
  const auto touching = [&](glm::dvec2 free, glm::dvec2 taken) {
    for (int halving = 0; halving < 20; ++halving)
      (obstacles.hasRoom((free + taken) / 2.0, radius) ? free : taken) = (free + taken) / 2.0;
    return free;
  };
  if (obstacles.hasRoom(point, radius)) {
    const glm::dvec2 below = glm::max(point - glm::dvec2(0, radius), inside.low);
    return snap.step > 0 && !obstacles.hasRoom(below, radius) ? touching(point, below) : point;
  }
  // On top of the wall if it can be, though the other side may be nearer.
  for (const int sides : {6, 36}) {
    for (int ring = 1; ring <= 60; ++ring) {
      for (int turn = 0; turn <= 2 * sides; ++turn) {
        const int side = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
        const glm::dvec2 free = point + rotated({0, ring * radius / 20}, 5.0 * side);
        if (inside.holds(free) && obstacles.hasRoom(free, radius)) return touching(free, point);
      }
    }
  }
  throw Error(
      "no room for a ball there. To put one inside a shape, select that and set Balls stay to Inside");
}

std::span<const Tool> buildTools() {
  using enum Tool::Use;
  static constexpr auto table = std::to_array<Tool>(
      {{"Ball", 'b', 0xF111, "Click to place a ball, or drag to give it a velocity too.", ball, places},
       {"Fill", 'n', 0xF00A, "Drag a box to fill it with a new group of balls.", fill, places},
       {"Wall", '8', 0xF040,
        "Drag for a wall or a ramp, or click for a peg. Surface makes it hot, cold or a counter.",
        drawing<wall>, draws},
       {"Polyline", 'w', 0xF1E0, "Click each corner, and the last one twice.", chain<false>, draws},
       {"Box", 'x', 0xF096, "Drag from corner to corner for a hollow box.", drawing<box>, draws},
       {"Polygon", 'y', 0xF006, "Click each corner, and then the first again.", chain<true>, draws},
       {"Circle", 'o', 0xF10C, "Drag from the centre to the rim.", drawing<circle>, draws},
       {"Arc", 'a', 0xF1CE, "Drag from the centre of a ring to its gap.", drawing<arc>, draws},
       {"Source", 'e', 0xF2CC, "Drag a box for an emitter: a steady source of balls.", emitter, places},
       {"Lamp", 'u', 0xF0EB, "Drag from a source of rays along its beam.", lamp, places}});
  return table;
}

}  // namespace balls
