#include "editor/draft/picking.hpp"

#include "model/matter/references.hpp"

namespace balls {
namespace {

double distanceToEdge(const Region& region, glm::dvec2 point) {
  return Outline{region.corners()}.distanceTo(point);
}

// In nominal pixels. For a text it is a guess, from the mean width of a letter.
glm::dvec2 halfSizeOf(const Instrument& instrument) {
  if (instrument.kind != Instrument::Kind::text) return displayPixels;
  constexpr double lettersInLine = 68;
  const auto letters = static_cast<double>(instrument.text.size());
  const double lines =
      std::ceil(letters / lettersInLine) + static_cast<double>(std::ranges::count(instrument.text, '\n'));
  return instrument.textSize * glm::dvec2(3.3 * std::min(letters, lettersInLine) + 10, 8 * lines + 6);
}

bool isOn(const Instrument& instrument, const Pointer& pointer) {
  const double slop = slopPixels * pointer.pixel;
  if (instrument.hasPoints()) return Outline{instrument.points, 0, false}.distanceTo(pointer.point) < slop;
  if (!instrument.hasPosition()) return distanceToEdge(instrument.region, pointer.point) < slop;
  const glm::dvec2 half = halfSizeOf(instrument) * pointer.pixel;
  return Region{instrument.position - half, instrument.position + half}.holds(pointer.point);
}

}  // namespace

Region boundsOf(const Draft& draft, const Items& items, double pixel) {
  Region all = Region::none();
  const auto take = [&](const Region& region) { all = all.with(region.low).with(region.high); };
  const auto around = [&](glm::dvec2 centre, glm::dvec2 half) { take({centre - half, centre + half}); };
  const auto takeBall = [&](const Ball& ball) { around(ball.position, glm::dvec2(ball.radius)); };
  for (const Item item : items) {
    const auto ball = item.kind == Item::Kind::ball ? std::ranges::find(draft.balls, item.index, &Ball::id)
                                                    : draft.balls.end();
    if (ball != draft.balls.end()) takeBall(*ball);
    visitPart(
        draft.scene, item,
        Overloaded{[&](const Component& component) { take(component.bounds()); },
                   [&](const Group& group) {
                     if (group.region && !group.hasTable) take(*group.region);
                     std::ranges::for_each(group.listed, takeBall);
                     for (const glm::dvec2 point : group.line)
                       around(point, glm::dvec2(group.sizes.radius.high));
                   },
                   [&](const Link& link) {
                     if (link.ends.anchor) around(*link.ends.anchor, glm::dvec2(6 * pixel));
                   },
                   [&](const Joint& joint) {
                     if (const auto place = placeOf(joint, ComponentNames(draft.scene.apparatus.components)))
                       around(*place, glm::dvec2(9 * pixel));
                   },
                   [&](const Emitter& emitter) { take(emitter.region); },
                   [&](const ForceField& field) { take(field.regionIn(draft.scene.settings)); },
                   [&](const Source& source) {
                     around(source.position, glm::dvec2(std::max(source.width / 2, 8 * pixel)));
                   },
                   [&](const Instrument& instrument) {
                     if (instrument.hasPosition())
                       return around(instrument.position, halfSizeOf(instrument) * pixel);
                     take(instrument.hasPoints() ? Region::around(instrument.points) : instrument.region);
                   },
                   [](const auto&) {}});
  }
  return all;
}

// The nearest edge, or else the inside of a filled shape. Of two alike, the one that is drawn on top.
std::optional<std::size_t> componentAt(const Scene& shown, const Pointer& pointer, bool isToBeHeld) {
  const double slop = slopPixels * pointer.pixel;
  std::optional<std::size_t> found;
  double minimum = slop;
  for (const Component& component : shown.apparatus.components) {
    const Outline outline = component.outline();
    const bool isFilled = component.interface() != nullptr ||
                          (isToBeHeld && outline.isClosed && outline.extent() < 10 * slop) ||
                          (outline.fill == Fill::solid && !component.actsAtCentre());
    const glm::dvec2 inFrame = component.toFrame(pointer.point);
    for (const glm::dvec2 offset : outline.copies.offsets()) {
      double distance = std::max(0.0, outline.distanceTo(inFrame - offset) - outline.thickness / 2);
      if (distance > slop && isFilled && outline.encloses(inFrame - offset)) distance = slop;
      if (distance > minimum) continue;
      minimum = distance;
      found = &component - shown.apparatus.components.data();
    }
  }
  return found;
}

Region labelOfField(const Scene& scene, std::size_t field, double pixel) {
  const glm::dvec2 half = glm::dvec2(40, 10) * pixel;
  const auto topOf = [&](const ForceField& own) {
    const Region region = own.regionIn(scene.settings);
    return glm::dvec2(region.centre().x, region.high.y);
  };
  const std::span<const ForceField> fields = scene.apparatus.forceFields;
  const glm::dvec2 top = topOf(fields[field]);
  const auto above =
      static_cast<double>(std::ranges::count_if(fields.first(field), [&](const ForceField& own) {
        return std::abs(topOf(own).x - top.x) < 3 * half.x && std::abs(topOf(own).y - top.y) < 2 * half.y;
      }));
  const glm::dvec2 middle = top - glm::dvec2(0, (1.4 + 2.1 * above) * half.y);
  return {middle - half, middle + half};
}

std::optional<Item> fieldAround(const Scene& shown, glm::dvec2 point) {
  const std::vector<ForceField>& fields = shown.apparatus.forceFields;
  for (std::size_t index = fields.size(); index-- > 0;) {
    const ForceField& own = fields[index];
    const bool fillsWorld = own.spans(shown.settings, 0) && own.spans(shown.settings, 1);
    if (!fillsWorld && own.regionIn(shown.settings).holds(point)) return Item{Item::Kind::field, index};
  }
  return {};
}

std::optional<Item> itemAt(const Scene& shown, const Pointer& pointer) {
  const double slop = slopPixels * pointer.pixel;
  const auto last = [](Item::Kind kind, const auto& list, const auto& test) -> std::optional<Item> {
    for (std::size_t index = list.size(); index-- > 0;) {
      if (test(list[index])) return Item{kind, index};
    }
    return {};
  };
  const auto isOnInstrument = [&](bool gauges) {
    return last(Item::Kind::instrument, shown.instruments, [&](const Instrument& own) {
      return (own.kind == Instrument::Kind::gauge) == gauges && isOn(own, pointer);
    });
  };
  const std::optional<std::size_t> component = componentAt(shown, pointer);
  const ComponentNames names(shown.apparatus.components);
  // A gauge's edge often lies along a wall or a piston, which then comes first.
  for (const std::optional<Item>& item :
       {isOnInstrument(false),
        last(Item::Kind::joint, shown.apparatus.joints,
             [&](const Joint& own) {
               const auto place = placeOf(own, names);
               return place && glm::distance(*place, pointer.point) < slop;
             }),
        component ? std::optional(Item{Item::Kind::component, *component}) : std::nullopt,
        isOnInstrument(true),
        last(Item::Kind::emitter, shown.apparatus.emitters,
             [&](const Emitter& own) { return own.region.grown(slop).holds(pointer.point); }),
        last(Item::Kind::source, shown.optics.sources,
             [&](const Source& own) {
               return glm::distance(own.position, pointer.point) < std::max(own.width / 2, 2 * slop);
             }),
        last(Item::Kind::group, shown.groups,
             [&](const Group& own) {
               return own.region && !own.hasTable && distanceToEdge(*own.region, pointer.point) < slop;
             }),
        last(Item::Kind::field, shown.apparatus.forceFields, [&](const ForceField& own) {
          const auto index = static_cast<std::size_t>(&own - shown.apparatus.forceFields.data());
          return labelOfField(shown, index, pointer.pixel).holds(pointer.point) ||
                 (own.region && distanceToEdge(*own.region, pointer.point) < slop);
        })}) {
    if (item) return item;
  }
  return {};
}

std::optional<Item> linkAt(const FrameState& frame, const Pointer& pointer) {
  std::optional<Item> found;
  double minimum = slopPixels * pointer.pixel;
  for (const ConstraintLine& line : constraintLines(frame)) {
    const double distance = distanceToSegment(pointer.point, line.from, line.to);
    if (distance > minimum) continue;
    minimum = distance;
    found = {Item::Kind::link, line.link};
  }
  return found;
}

}  // namespace balls
