#include "model/joint.hpp"

#include "model/scene.hpp"

namespace balls {
namespace {

void requireSound(const Joint& joint, const ComponentNames& names) {
  bool isAnyFree = false;
  for (const std::string& name : joint.components) {
    const Component& own = names.require(name, joint.origin);
    isAnyFree |= own.body() != nullptr;
    if (!own.moves() && !own.glide)
      joint.origin.fail(fmt::format(
          "'{}' is fixed. Give it a `body`, or leave it out to hold the other part to the world", name));
  }
  if (!isAnyFree)
    joint.origin.fail(fmt::format("'{}' is not free. Give it a `body`", joint.components.front()));
}

void requireSound(const Link& link, const ComponentNames& names) {
  for (const std::string& name : link.ends.components) std::ignore = names.require(name, link.origin);
  for (const std::string& name : link.ends.over) {
    const Component& pulley = names.require(name, link.origin);
    if (!pulley.outline().isCircle() || pulley.copies.repeat != glm::uvec2(1))
      link.origin.fail(fmt::format("a rope runs over single circles, and '{}' is none", name));
    if (pulley.moves() && pulley.body() != nullptr && link.ends.length)
      link.origin.fail(
          fmt::format("a rope over the free pulley '{}' starts taut. Leave its `length` out", name));
  }
}

}  // namespace

Fields Motor::fields() {
  return {Field("speed", &speed, "Anticlockwise, or in m/s along a slider", slides.value ? "m/s" : "rad/s",
                {-1e9, 1e9}, slides.value ? Scale::none : Scale::over)
              .required(),
          Field("torque", maybe(torque), "The most that it has on a hinge", "N m", amountRange,
                Scale::timesSquared),
          Field("force", maybe(force), "Likewise on a slider", "N", amountRange, Scale::times)};
}

Fields JointSpring::fields() {
  if (slides.value)
    return {Field("stiffness", &stiffness, "", "N/m", amountRange),
            Field("damping", &damping, "", "N s/m", amountRange, Scale::times),
            Field("rest", &rest, "The travel at which it is slack", "m", anyNumber, Scale::length)};
  return {Field("stiffness", &stiffness, "In N/m on a slider", "N m/rad", amountRange, Scale::timesSquared),
          Field("damping", &damping, "In N s/m on a slider", "N m s/rad", amountRange),
          Field("rest", &rest, "The travel at which it is slack", "°")};
}

Fields Joint::fields() {
  const bool slides = kind == Kind::slider, isRigid = kind == Kind::weld;
  if (motor) motor->slides = {slides};
  if (spring) spring->slides = {slides};
  const Scale scale = slides ? Scale::length : Scale::none;
  return {Field("name", &name, "For --set, plots and reports"),
          Field("kind", choice(kind, kindNames), ""),
          Field("components", &components, "One, which is held to the world, or two").required(),
          placeField("at", maybe(at, "the first one's position"), "Where it starts"),
          Field("direction", &direction, "Of a slider").onlyIf(slides),
          Field("limits", maybe(limits), "Of the travel: a hinge's turn, or the metres along a slider",
                slides ? "m" : "°", anyNumber, scale)
              .onlyIf(!isRigid),
          Field("travel", &travel, "At the start", slides ? "m" : "°", anyNumber, scale).onlyIf(!isRigid),
          Field("motor", maybe(motor), "Drives the first component").onlyIf(!isRigid),
          Field("spring", maybe(spring), "").onlyIf(!isRigid),
          Field("break-force", maybe(breakForce, "never"), "It breaks under a greater force", "N",
                {1e-20, 1e20})};
}

void Joint::check(const Keys& keys) {
  if (components.empty() || components.size() > 2)
    keys.fail("components", R"(expected one name or two, such as ["plank"])");
  if (components.size() == 2 && isNameOf(components[0], components[1]))
    keys.fail("components", "a part cannot be joined to itself");
  origin = {keys.placeOf("components")};

  const double length = glm::length(direction);
  if (length == 0) keys.fail("direction", "expected a direction, such as [0, 1]");
  if (std::abs(length - 1) > 1e-9) direction /= length;
  if (kind == Kind::weld)
    std::tie(limits, motor, spring, travel) = std::tuple(std::nullopt, std::nullopt, std::nullopt, 0);
  if (limits && (travel < limits->low || travel > limits->high))
    keys.fail("limits", fmt::format("expected [low, high] around its start at {}, such as [-1, 1]", travel));
  if (motor && !(kind == Kind::slider ? motor->force : motor->torque))
    keys.fail("motor",
              kind == Kind::slider ? "on a slider it needs a `force`, in N" : "it needs a `torque`, in N m");
}

ComponentNames::ComponentNames(std::span<const Component> components) : components_(components) {
  for (std::size_t index = 0; index < components.size(); ++index) {
    if (!components[index].name.empty()) indices_.emplace(lowerCase(components[index].name), index);
  }
}

std::optional<std::size_t> ComponentNames::find(std::string_view name) const {
  const auto [first, end] = indices_.equal_range(lowerCase(name));
  return first != end && std::next(first) == end ? std::optional(first->second) : std::nullopt;
}

const Component& ComponentNames::require(std::string_view name, const Origin& origin) const {
  if (const auto index = find(name)) return components_[*index];
  if (indices_.contains(lowerCase(name)))
    origin.fail(fmt::format("several components have the name '{}'. Give this one its own", name));
  Names known;
  for (const auto& [lower, index] : indices_) known.emplace_back(components_[index].name);
  origin.fail(fmt::format("no component has the name '{}'.{}", name,
                          known.empty() ? " Give one a `name`" : suggestion(name, known)));
}

std::optional<glm::dvec2> placeOf(const Joint& joint, const ComponentNames& names) {
  const Component* first = joint.components.empty() ? nullptr : names.named(joint.components.front());
  return first == nullptr ? std::nullopt : std::optional(joint.at.value_or(first->origin()));
}

void carryFastenings(Scene& scene, std::span<const Component> from) {
  if (scene.apparatus.joints.empty() && scene.links.empty()) return;
  const ComponentNames names(from);
  const auto carry = [&](const std::string& name, glm::dvec2& point) {
    const std::optional<std::size_t> index = names.find(name);
    if (!index) return;
    const Component &before = from[*index], &now = scene.apparatus.components.at(*index);
    if (now.origin() != before.origin() || now.angle != before.angle)
      point = now.toWorld(before.toFrame(point));
  };
  for (Joint& joint : scene.apparatus.joints) {
    if (joint.at && !joint.components.empty()) carry(joint.components.front(), *joint.at);
  }
  for (Link& link : scene.links) {
    for (std::size_t k = 0; k < link.ends.at.size(); ++k) carry(link.ends.components[k], link.ends.at[k]);
  }
}

void requireSoundJoints(const Scene& scene) {
  if (scene.apparatus.joints.empty() && scene.links.empty()) return;
  const ComponentNames names(scene.apparatus.components);
  for (const Joint& joint : scene.apparatus.joints) requireSound(joint, names);
  for (const Link& link : scene.links) requireSound(link, names);
}

}  // namespace balls
