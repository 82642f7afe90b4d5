#include "editor/handles.hpp"

#include "core/quantity_text.hpp"
#include "editor/draft/picking.hpp"

namespace balls {
namespace {

class HandleList {
 public:
  HandleList(const Settings& world, double pixel, double arrowSeconds)
      : world_(&world), pixel_(pixel), arrowSeconds_(arrowSeconds) {}

  // `regionIn` finds it in a draft.
  template <typename Find>
  void addCorners(const Region& region, Find regionIn) {
    for (const glm::dvec2 corner : region.corners()) {
      all.push_back(
          {corner, [regionIn, fixed = tidied(2.0 * region.centre() - corner)](Draft& draft, glm::dvec2 to,
                                                                              const Snap& snap) {
             const Region next = Region::around({draft.within(fixed), draft.within(snap.point(to))});
             if (next.size().x > 0 && next.size().y > 0) regionIn(draft) = next;
             return sizeText(regionIn(draft).size());
           }});
    }
  }

  // `angle` is the one that is shown, at the start.
  void addTurn(const Items& items, glm::dvec2 pivot, glm::dvec2 stem, double direction, double angle) {
    const glm::dvec2 at = stem + rotated({28 * pixel_, 0}, direction);
    all.push_back({at,
                   [=](Draft& draft, glm::dvec2 to, const Snap& snap) {
                     const double next = snap.angle(std::round(
                         std::remainder(angle + directionOf(to - pivot) - directionOf(at - pivot), 360)));
                     transform(draft, items, {.pivot = pivot, .angle = next - angle});
                     return quantityText(next, "°");
                   },
                   Handle::Kind::turn, stem});
  }

  void addScale(const Items& items, glm::dvec2 pivot, const Region& bounds) {
    const glm::dvec2 at = bounds.high + 12 * pixel_;
    all.push_back({at, [=](Draft& draft, glm::dvec2 to, const Snap&) {
                     const double scale = std::max(
                         0.05, std::round(20 * glm::distance(to, pivot) / glm::distance(at, pivot)) / 20);
                     transform(draft, items, {.pivot = pivot, .scale = scale});
                     return quantityText(scale, "×");
                   }});
  }

  void add(const Ball& ball) {
    const glm::dvec2 centre = ball.position;
    const bool isSlow = glm::length(ball.velocity) * arrowSeconds_ < 10 * pixel_;
    const glm::dvec2 tip =
        isSlow ? glm::dvec2(ball.radius + 22 * pixel_, 0) : glm::dvec2(ball.velocity) * arrowSeconds_;
    all.push_back(
        {centre + tip,
         [centre, id = ball.id, seconds = arrowSeconds_](Draft& draft, glm::dvec2 to, const Snap& snap) {
           const glm::dvec2 velocity = roundedVelocity((to - centre) / seconds, snap);
           if (Ball* own = draft.ball(id)) own->velocity = velocity;
           return quantityText(glm::length(velocity), "m/s");
         },
         Handle::Kind::arrow, centre});
    if (ball.radius < 14 * pixel_) return;
    all.push_back({centre + rotated({ball.radius, 0}, 135),
                   [centre, id = ball.id, minimum = 3 * pixel_](Draft& draft, glm::dvec2 to, const Snap&) {
                     const double radius = rounded(std::max(minimum, glm::distance(to, centre)), 2);
                     if (Ball* own = draft.ball(id)) own->radius = static_cast<float>(radius);
                     return "radius " + quantityText(radius, "m");
                   }});
  }

  void add(const Component& component, Item item) {
    const Outline outline = component.outline();
    // `change` takes the component of the draft in place of the draft.
    const auto addAt = [&](glm::dvec2 inFrame, auto change) {
      all.push_back(
          {component.toWorld(inFrame), [=](Draft& draft, glm::dvec2 to, const Snap& snap) -> std::string {
             return change(draft.scene.apparatus.components[item.index], to, snap);
           }});
    };
    const double minimum = 2 * pixel_;
    if (std::holds_alternative<Segment>(component.shape) && component.copies == Copies()) {
      for (std::size_t end = 0; end < 2; ++end) {
        addAt(outline.points[end], [minimum, fixed = component.toWorld(outline.points[1 - end])](
                                       Component& own, glm::dvec2 to, const Snap& snap) {
          to = snap.end(fixed, to);
          if (glm::distance(fixed, to) > minimum) setEnds(own, fixed, to);
          return lineText(to - fixed);
        });
      }
    } else if (std::holds_alternative<Rectangle>(component.shape)) {
      for (const glm::dvec2 corner : outline.points) {
        addAt(corner, [=](Component& own, glm::dvec2 to, const Snap& snap) {
          const glm::dvec2 diagonal = own.toFrame(to) + corner;
          const glm::dvec2 size = glm::max(
              glm::dvec2(snap.length(std::abs(diagonal.x)), snap.length(std::abs(diagonal.y))), minimum);
          own.position = tidied(own.position + rotated(glm::sign(diagonal) * size / 2.0 - corner, own.angle));
          return sizeText(std::get<Rectangle>(own.shape).size = size);
        });
      }
    } else if (outline.points.empty()) {
      addAt({-outline.radius, 0}, [=](Component& own, glm::dvec2 to, const Snap& snap) {
        const double radius = std::max(minimum, snap.length(glm::length(own.toFrame(to))));
        *std::get<double*>(findField(own.fields(), "radius")->member) = radius;
        return "radius " + quantityText(radius, "m", 4);
      });
    } else {
      const bool hasFewPoints = !std::holds_alternative<Slit>(component.shape) && outline.ringEnds.empty() &&
                                outline.points.size() <= 60;
      for (std::size_t k = 0; hasFewPoints && k < outline.points.size(); ++k) {
        addAt(outline.points[k], [k](Component& own, glm::dvec2 to, const Snap& snap) {
          Points& points = *ownPoints(own.shape);
          const glm::dvec2 point = tidied(own.toFrame(snap.point(to)));
          if (std::ranges::count(points, point) == 0) points[k] = point;
          return lineText(rotated(points[k] - points[k > 0 ? k - 1 : 1], own.angle));
        });
      }
      addScale({item}, component.origin(), component.bounds());
    }
    if (outline.isArc()) {
      addAt(outline.end(), [](Component& own, glm::dvec2 to, const Snap& snap) {
        const double gap = snap.angle(std::round(2 * std::abs(directionOf(own.toFrame(to)))));
        return "gap " + quantityText(std::get<Arc>(own.shape).gap = std::clamp(gap, 1.0, 359.0), "°");
      });
    }
    double top = outline.radius;
    for (const glm::dvec2 point : outline.points) top = std::max(top, point.y);
    if (!outline.isCircle() || component.copies != Copies())
      addTurn({item}, component.origin(), component.toWorld({0, top}), component.angle + 90, component.angle);
  }

  void add(const Group& group, Item item) {
    if (group.region && !group.hasTable)
      addCorners(*group.region,
                 [=](Draft& draft) -> Region& { return *draft.scene.groups[item.index].region; });
  }

  void add(const Link& link, Item item) {
    for (std::size_t k = 0; k < link.ends.at.size(); ++k) {
      all.push_back({link.ends.at[k], [=](Draft& draft, glm::dvec2 to, const Snap& snap) {
                       to = draft.scene.links[item.index].ends.at[k] = snap.point(to);
                       return fmt::format("{}, {}", quantityText(to.x, "m"), quantityText(to.y, "m"));
                     }});
    }
    if (!link.ends.anchor) return;
    all.push_back({*link.ends.anchor, [=](Draft& draft, glm::dvec2 to, const Snap& snap) {
                     to = draft.within(snap.point(to));
                     draft.scene.links[item.index].ends.anchor = to;
                     for (ConstraintLine& line : draft.lines) line.to = to;
                     return fmt::format("{}, {}", quantityText(to.x, "m"), quantityText(to.y, "m"));
                   }});
  }

  void add(const Emitter& emitter, Item item) {
    addCorners(emitter.region,
               [=](Draft& draft) -> Region& { return draft.scene.apparatus.emitters[item.index].region; });
    const glm::dvec2 centre = emitter.region.centre();
    addTurn({item}, centre, centre + rotated({glm::length(emitter.region.size()) / 2, 0}, emitter.direction),
            emitter.direction, emitter.direction);
  }

  void add(const ForceField& field, Item item) {
    const Region region = field.regionIn(*world_);
    addCorners(region, [=](Draft& draft) -> Region& {
      std::optional<Region>& own = draft.scene.apparatus.forceFields[item.index].region;
      return own ? *own : own.emplace(region);
    });
    for (const glm::dvec2 vector :
         {field.acceleration, field.electric, field.drag.value_or(AirDrag()).wind}) {
      if (vector == glm::dvec2(0)) continue;
      return addTurn({item}, region.centre(), region.centre(), directionOf(vector), directionOf(vector));
    }
  }

  void add(const Source& source, Item item) {
    addTurn({item}, source.position, source.position + rotated({14 * pixel_, 0}, source.direction),
            source.direction, source.direction);
    const double beyond = 16 * pixel_;
    all.push_back({source.position + rotated({0, source.width / 2 + beyond}, source.direction),
                   [=](Draft& draft, glm::dvec2 to, const Snap&) {
                     Source& own = draft.scene.optics.sources[item.index];
                     own.width = rounded(2 * std::max(0.0, glm::distance(to, own.position) - beyond), 2);
                     return "width " + quantityText(own.width, "m");
                   }});
  }

  void add(const Instrument& instrument, Item item) {
    if (instrument.kind == Instrument::Kind::gauge)
      addCorners(instrument.region,
                 [=](Draft& draft) -> Region& { return draft.scene.instruments[item.index].region; });
    for (std::size_t k = 0; instrument.hasPoints() && k < instrument.points.size(); ++k) {
      all.push_back({instrument.points[k], [=](Draft& draft, glm::dvec2 to, const Snap& snap) {
                       Points& points = draft.scene.instruments[item.index].points;
                       points[k] = draft.within(snap.end(points[k == 1 ? 0 : 1], to));
                       return std::string();
                     }});
    }
  }

  std::vector<Handle> all;

 private:
  const Settings* world_;
  double pixel_, arrowSeconds_;
};

}  // namespace

glm::dvec2 roundedVelocity(glm::dvec2 velocity, const Snap& snap) {
  return tidied(rotated({rounded(glm::length(velocity), 2), 0}, snap.angle(directionOf(velocity))));
}

std::vector<Handle> handlesOf(const Draft& draft, const Items& selection, double pixel, double arrowSeconds) {
  HandleList list(draft.scene.settings, pixel, arrowSeconds);
  if (selection.size() == 1) {
    const Item item = selection.front();
    for (const Ball& ball : draft.balls) {
      if (item == Item{Item::Kind::ball, ball.id}) list.add(ball);
    }
    visitPart(draft.scene, item, [&](const auto& part) {
      if constexpr (requires { list.add(part, item); }) list.add(part, item);
    });
  } else if (const Region bounds = boundsOf(draft, selection, pixel); bounds.low.x < never) {
    list.addTurn(selection, bounds.centre(), {bounds.centre().x, bounds.high.y}, 90, 0);
    list.addScale(selection, bounds.centre(), bounds);
  }
  return list.all;
}

}  // namespace balls
