#include "editor/draft.hpp"

#include "core/quantity_text.hpp"
#include "engine/matter/link_edits.hpp"
#include "model/matter/references.hpp"

namespace balls {
namespace {

double tidiedAngle(double degrees) {
  return std::round(std::remainder(degrees, 360) * 1e9) / 1e9 + 0.0;
}

Region moved(const Region& region, const Similarity& by, glm::dvec2 world) {
  const glm::dvec2 half = glm::min(region.size() * by.scale, world) / 2.0;
  const glm::dvec2 centre = glm::clamp(by(region.centre()), half, world - half);
  return {glm::max(tidied(centre - half), 0.0), glm::min(tidied(centre + half), world)};
}

void scaleShape(Component& component, double scale) {
  for (const Field& field : component.fields()) {
    if ((field.scale != Scale::length && field.scale != Scale::inFrame) || field.key == "thickness") continue;
    std::visit(Overloaded{[&](double* value) { *value = rounded(*value * scale, 12); },
                          [&](glm::dvec2* pair) { *pair = tidied(*pair * scale); },
                          [&](Points* points) {
                            for (glm::dvec2& point : *points) point = tidied(point * scale);
                          },
                          [](const auto&) {}},
               field.member);
  }
}

void turnField(ForceField& field, double degrees) {
  for (glm::dvec2* vector :
       {&field.acceleration, &field.electric, field.drag ? &field.drag->wind : nullptr}) {
    if (vector != nullptr) *vector = tidied(rotated(*vector, degrees));
  }
}

// The way to a draft and back would round their points.
template <typename Part>
void keepUnchanged(std::vector<Part>& next, const std::vector<Part>& own, const std::vector<Part>& before,
                   const std::vector<Part>& after) {
  for (std::size_t index = 0; index < own.size(); ++index) {
    if (before[index] == after[index]) next[index] = own[index];
  }
}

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

Ball* Draft::ball(std::size_t id) {
  const auto found = std::ranges::find(balls, id, &Ball::id);
  return found == balls.end() ? nullptr : &*found;
}

Items Draft::items() const {
  Items all = itemsOf(scene);
  for (const Ball& own : balls) all.push_back({Item::Kind::ball, own.id});
  return all;
}

glm::dvec2 tidied(glm::dvec2 point) {
  const double noise = 1e-12 * glm::length(point);
  return {std::abs(point.x) < noise ? 0 : rounded(point.x, 12),
          std::abs(point.y) < noise ? 0 : rounded(point.y, 12)};
}

Revise revisionOf(const Scene& scene, const Draft& before, const Draft& after) {
  Revise revision{after.scene};

  for (std::size_t index = 0; index < scene.apparatus.components.size(); ++index) {
    // How far a motion has got is the simulation's business.
    const Component& own = scene.apparatus.components[index];
    const Component& shown = before.scene.apparatus.components[index];
    Component& next = revision.scene.apparatus.components[index];
    const bool staysPut = next.position == shown.position && next.angle == shown.angle;
    if (own.body() != nullptr && staysPut) next.position = own.position;
    if (own.body() != nullptr ? staysPut : next.angle == shown.angle) next.angle = own.angle;
    if (auto* body = std::get_if<Body>(&next.motion); body != nullptr && own.body() != nullptr)
      std::tie(body->velocity, body->spin) = std::tie(own.body()->velocity, own.body()->spin);
    if (next.enabled == shown.enabled) next.enabled = own.enabled;
    if (auto* swing = std::get_if<Oscillation>(&next.motion))
      swing->phase = std::get<Oscillation>(own.motion).phase;
    if (auto* piston = std::get_if<Piston>(&next.motion))
      std::tie(piston->travel, piston->speed) = std::tie(own.piston()->travel, own.piston()->speed);
  }
  carryFastenings(revision.scene, after.scene.apparatus.components);
  keepUnchanged(revision.scene.apparatus.joints, scene.apparatus.joints, before.scene.apparatus.joints,
                after.scene.apparatus.joints);
  keepUnchanged(revision.scene.links, scene.links, before.scene.links, after.scene.links);
  for (std::size_t k = 0; k < after.balls.size(); ++k) {
    if (k >= before.balls.size()) {
      revision.added.push_back(after.balls[k]);
      revision.added.back().id = 0;
    } else if (before.balls[k] != after.balls[k]) {
      revision.changed.push_back({before.balls[k], after.balls[k]});
    }
  }
  return revision;
}

void transform(Draft& draft, const Items& items, const Similarity& similarity) {
  const glm::dvec2 world = draft.scene.settings.size;
  const auto place = [&](glm::dvec2& point) { point = draft.within(tidied(similarity(point))); };
  const auto turn = [&](double& angle) {
    if (similarity.angle != 0) angle = tidiedAngle(angle + similarity.angle);
  };
  const auto moveBall = [&](Ball& ball) {
    const glm::dvec2 low(ball.radius);
    ball.position = glm::clamp(tidied(similarity(ball.position)), low, glm::max(low, world - low));
    if (similarity.angle != 0) ball.velocity = rotated(ball.velocity, similarity.angle);
  };
  const Apparatus before = draft.scene.apparatus;
  for (const Item item : items) {
    if (Ball* ball = item.kind == Item::Kind::ball ? draft.ball(item.index) : nullptr) moveBall(*ball);
    visitPart(draft.scene, item,
              Overloaded{[&](Component& component) {
                           place(component.position);
                           turn(component.angle);
                           if (similarity.scale != 1) scaleShape(component, similarity.scale);
                           if (auto* piston = std::get_if<Piston>(&component.motion);
                               piston && similarity.angle != 0)
                             piston->direction = tidied(rotated(piston->direction, similarity.angle));
                         },
                         [&](Group& group) {
                           if (group.region) group.region = moved(*group.region, similarity, world);
                           std::ranges::for_each(group.listed, moveBall);
                           std::ranges::for_each(group.line, place);
                           for (Link& link : draft.scene.links) {
                             if (isNameOf(link.ends.group(), group.name))
                               std::ranges::for_each(link.ends.pins, place);
                           }
                         },
                         [&](Link& link) {
                           if (link.ends.anchor) place(*link.ends.anchor);
                         },
                         [&](Emitter& emitter) {
                           emitter.region = moved(emitter.region, similarity, world);
                           turn(emitter.direction);
                         },
                         [&](ForceField& field) {
                           if (field.region) field.region = moved(*field.region, similarity, world);
                           if (similarity.angle != 0) turnField(field, similarity.angle);
                         },
                         [&](Source& source) {
                           place(source.position);
                           turn(source.direction);
                           source.width *= similarity.scale;
                         },
                         [&](Instrument& instrument) {
                           std::ranges::for_each(instrument.points, place);
                           if (instrument.hasPosition()) place(instrument.position);
                           if (instrument.kind == Instrument::Kind::gauge)
                             instrument.region = moved(instrument.region, similarity, world);
                         },
                         [](auto&) {}});
  }
  carryFastenings(draft.scene, before.components);
  const ComponentNames names(before.components);
  for (std::size_t index = 0; index < before.joints.size(); ++index) {
    const std::optional<glm::dvec2> point = placeOf(before.joints[index], names);
    if (!point || std::ranges::count(items, Item{Item::Kind::joint, index}) == 0) continue;
    Joint& joint = draft.scene.apparatus.joints[index];
    place(joint.at.emplace(*point));
    joint.direction = tidied(rotated(joint.direction, similarity.angle));
  }
}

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

const std::string& ownName(Scene& scene, std::size_t component) {
  Component& own = scene.apparatus.components.at(component);
  if (!ComponentNames(scene.apparatus.components).find(own.name))
    own.name = unusedName(scene, own.name.empty() ? kindOf(own.shape).name : own.name);
  return own.name;
}

Draft copyOf(const Draft& draft, const Items& items) {
  Draft copy = draft;
  const auto isLeft = [&](Item item) { return std::ranges::find(items, item) == items.end(); };
  std::erase_if(copy.balls, [&](const Ball& ball) { return isLeft({Item::Kind::ball, ball.id}); });
  forEachList(copy.scene, [&](Item::Kind kind, auto& list) {
    if (kind == Item::Kind::material || kind == Item::Kind::link || kind == Item::Kind::joint) return;
    for (std::size_t index = list.size(); index-- > 0;) {
      if (isLeft({kind, index})) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    }
  });
  std::erase_if(copy.scene.optics.materials, [&](const Material& material) {
    return std::ranges::count(copy.scene.apparatus.components, Surface(Interface{material.name}),
                              &Component::surface) == 0;
  });
  renumberLinks(copy.scene.links, [&](std::uint32_t id) { return copy.ball(id) != nullptr ? id : NO_BALL; });
  const std::vector<PairRule> pairs = copy.scene.pairs;
  std::erase_if(copy.scene.apparatus.joints, [](const Joint& own) { return own.components.empty(); });
  dropOrphans(copy.scene);
  copy.scene.pairs = pairs;
  return copy;
}

void addCopies(Draft& draft, Draft copy, glm::dvec2 shift) {
  copy.scene.settings = draft.scene.settings;
  transform(copy, copy.items(), {shift});
  const auto firstNew =
      static_cast<std::uint32_t>(FIRST_OBSTACLE_ID + std::ranges::count(draft.balls, NO_BALL, &Ball::id));
  renumberLinks(copy.scene.links, [&](std::uint32_t id) {
    return firstNew + static_cast<std::uint32_t>(copy.ball(id) - copy.balls.data());
  });
  for (Ball& ball : copy.balls) ball.id = NO_BALL;
  const Scene named = copy.scene;
  draft.balls.insert(draft.balls.end(), copy.balls.begin(), copy.balls.end());
  forEachList(draft.scene, [&](Item::Kind kind, auto& list) {
    if (kind == Item::Kind::link)
      followRenames(named, copy.scene, copy.scene.links, copy.scene.apparatus.joints);
    forEachList(copy.scene, Overloaded{[&](Item::Kind, decltype(list) parts) {
                                         for (auto& part : parts) {
                                           const bool isTaken = std::ranges::any_of(
                                               list, [&](const auto& own) { return own.name == part.name; });
                                           if (isTaken && kind == Item::Kind::material) continue;
                                           const std::string stem = part.name.substr(
                                               0, part.name.find_last_not_of("0123456789 ") + 1);
                                           if (isTaken && !part.name.empty())
                                             part.name = unusedName(draft.scene, stem);
                                           list.push_back(part);
                                         }
                                       },
                                       [](Item::Kind, const auto&) {}});
  });
}

void setEnds(Component& segment, glm::dvec2 from, glm::dvec2 to) {
  if (to.x < from.x) std::swap(from, to);  // so that the angle is the slope
  const double half = rounded(glm::distance(from, to), 9) / 2;
  segment.position = tidied(segment.position - segment.origin() + (from + to) / 2.0);
  segment.angle = std::round(directionOf(to - from) * 1e6) / 1e6 + 0.0;
  *ownPoints(segment.shape) = {{-half, 0}, {half, 0}};
}

double Snap::length(double metres) const {
  return step > 0 ? rounded(std::round(metres / step) * step, 12) : metres;
}

double Snap::angle(double degrees) const {
  const double round = 15 * std::round(degrees / 15);
  return angles && std::abs(degrees - round) < 3 ? round : degrees;
}

glm::dvec2 Snap::point(glm::dvec2 point) const {
  for (const glm::dvec2 corner : corners) {
    if (glm::distance(corner, point) < reach) return corner;
  }
  return {length(point.x), length(point.y)};
}

glm::dvec2 Snap::end(glm::dvec2 start, glm::dvec2 point) const {
  const glm::dvec2 snapped = this->point(point);
  const double direction = angle(directionOf(point - start));
  if (!angles || std::remainder(direction, 15) != 0 || std::ranges::count(corners, snapped) > 0)
    return snapped;
  return tidied(start + rotated({length(glm::distance(start, point)), 0}, direction));
}

std::string sizeText(glm::dvec2 size) {
  return fmt::format("{:.4g} × {}", size.x, quantityText(size.y, "m", 4));
}

std::string lineText(glm::dvec2 way) {
  return fmt::format(
      "{}, {}", quantityText(glm::length(way), "m", 4),
      quantityText(std::abs(std::remainder(std::round(directionOf(way) * 10) / 10, 180)), "°", 4));
}

}  // namespace balls
