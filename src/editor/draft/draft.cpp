#include "editor/draft/draft.hpp"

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

}  // namespace balls
