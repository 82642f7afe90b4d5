#include "editor/presets.hpp"

#include "core/quantity_text.hpp"
#include "editor/draft/draft.hpp"
#include "editor/forces/force_presets.hpp"
#include "editor/liquid/liquid_presets.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/size_statistics.hpp"
#include "geometry/pieces.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "session/edits/crowd.hpp"

namespace balls {
namespace {

// Keys of one table.
struct KeysOf {
  template <typename... Values>
  void add(std::string_view key, fmt::format_string<Values...> format, Values&&... values) {
    set.values.emplace_back(fmt::format("{}.{}", table, key),
                            fmt::format(format, std::forward<Values>(values)...));
  }

  std::string table;
  Set set{};
};

const Component* componentAtPath(const Scene& scene, const std::string& table) {
  for (std::size_t index = 0; index < scene.apparatus.components.size(); ++index) {
    if (Item{Item::Kind::component, index}.path() == table) return &scene.apparatus.components[index];
  }
  return nullptr;
}

void addGlass(const Scene& scene, KeysOf& keys) {
  const std::vector<Material>& materials = scene.optics.materials;
  if (materials.empty())
    keys.set.values.emplace_back("materials.0", "{ name = 'glass', index = [[400, 1.53], [700, 1.513]] }");
  keys.add("material", "{}", materials.empty() ? "glass" : materials.front().name);
}

void addShape(const Component& old, std::string_view shape, KeysOf& keys) {
  const Outline outline = old.outline();
  const double size = rounded(Outline{.points = outline.points, .radius = outline.radius}.extent(), 2);
  keys.add("position", "[{}, {}]", old.position.x, old.position.y);
  if (shape == "circle" || shape == "arc" || shape.ends_with(".cl")) keys.add("radius", "{}", size);
  if (shape == "arc") keys.add("gap", "60");
  if (shape == "text") keys.add("text", "Balls");
  if (shape == "image") keys.add("image", "star.png");
  if (shape == "box" || shape == "text" || shape == "image") keys.add("size", "[{0}, {0}]", 2 * size);
  if (shape == "slit") keys.add("gap", "{}", size / 4);
  if (shape == "slit") keys.add("length", "{}", 2 * size);
  if (shape == "segment") keys.add("points", "[[{}, 0], [{}, 0]]", -size, size);
  if (shape != "polyline" && shape != "polygon") return;
  std::vector<std::string> points;
  for (const glm::dvec2 point :
       outline.points.size() > 2 ? outline.points : Points{{-size, 0}, {0, size}, {size, 0}})
    points.push_back(fmt::format("[{}, {}]", point.x, point.y));
  keys.add("points", "[{}]", fmt::join(points, ", "));
}

// One between two balls keeps its length, so that it can be stretched by moving one.
void addSpring(const Session& session, std::size_t link, KeysOf& keys) {
  const std::vector<ConstraintLine> lines = constraintLines(session.simulation(), std::array{link});
  const double length = lines.empty() ? 0 : glm::distance(lines[0].from, lines[0].to);
  const LinkEnds& ends = session.scene().links.at(link).ends;
  double mass = usualBall(session).mass * std::max(1.0, std::sqrt(lines.size()));
  for (const std::string& name : ends.components) {
    const Component* own = ComponentNames(session.scene().apparatus.components).named(name);
    if (own->body() != nullptr) mass = bulkOf(*own).mass;
  }
  keys.add("stiffness", "{}", usualStiffness(session, mass, length));
  if (lines.size() == 1 && !ends.length && ends.lengths.empty()) keys.add("length", "{}", rounded(length, 7));
}

void addToJoint(const Scene& scene, const Joint& joint, std::string_view key, KeysOf& keys) {
  const Motor motor = usualMotor(scene, joint);
  const double strength = motor.force.value_or(motor.torque.value_or(0));
  if (key == "motor")
    keys.add(key, "{{ speed = {}, {} = {} }}", motor.speed, motor.force ? "force" : "torque", strength);
  if (key == "spring") keys.add(key, "{{ stiffness = {} }}", strength);
}

// A ring in the group's region, whose balls have no other speed.
void addOrbit(const Session& session, const Group& group, KeysOf& keys) {
  const Settings& world = session.scene().settings;
  const Region region = group.region.value_or(Region{{0, 0}, world.size});
  const double outer = rounded(0.45 * std::min(region.size().x, region.size().y), 2);
  keys.add("orbit", "{{ centre = [{}, {}], radius = [{}, {}] }}", rounded(region.centre().x, 9),
           rounded(region.centre().y, 9), rounded(outer / 4, 2), outer);
  keys.add("region", "");
  keys.add("line", "[]");
  keys.add("layout", "auto");
  for (const char* key : {"speed", "temperature"}) keys.add(key, "0");
  // The ring has less room than the region.
  const double room = 0.25 * (discArea(outer) - discArea(outer / 4)) / discArea(group.sizes.radius.high);
  if (room < static_cast<double>(group.count)) keys.add("count", "{:.0f}", std::max(1.0, rounded(room, 2)));
  keys.set.values.emplace_back("world.gravity", "0");
  if (world.gravitation == 0)
    keys.set.values.emplace_back("world.gravitation", fmt::format("{}", usualGravitation(session)));
}

// A wall of 30 kT where the balls would touch, and a well of 3 beyond it.
void addPotential(const Session& session, const PairRule& rule, KeysOf& keys) {
  double diameter = 0;
  for (const std::string& name : rule.groups) {
    double radius = usualBall(session).radius;
    for (const Group& group : session.scene().groups) {
      if (isNameOf(name, group.name))
        radius = group.listed.empty() ? group.sizes.radius.high : group.listed.front().radius;
    }
    diameter += radius;
  }
  const double energy = rounded(usualTemperature(session), 1);
  Points points{{0.8, 30}, {1, 0}, {1.2, -3}, {1.6, -1}, {2.2, 0}};
  for (glm::dvec2& point : points) point = {rounded(point.x * diameter, 3), rounded(point.y * energy, 3)};
  keys.add("potential", "{}", valueText(Field("", &points, "")));
}

std::size_t indexIn(const std::string& table) {
  return parseCount(table.substr(table.find('.') + 1), UINT32_MAX);
}

}  // namespace

double livelySpeed(const Scene& scene) {
  return std::max(std::sqrt(scene.settings.gravityMagnitude() * scene.settings.size.y) / 2,
                  scene.settings.size.y / (4 * scene.view.timeRate));
}

double usualSpeed(const Session& session) {
  const double lively = livelySpeed(session.scene());
  if (session.simulation().hasLiquid()) return lively;
  const double measured = session.simulation().measure().rmsSpeed;
  return measured > lively / 30 ? measured : lively;
}

double fastestHand(const Session& session) {
  return session.simulation().hasLiquid() ? 2 * livelySpeed(session.scene()) : never;
}

double usualTemperature(const Session& session) {
  const Measurements now = session.simulation().measure();
  const double speed = usualSpeed(session);
  if (speed == now.rmsSpeed && now.temperature > 0) return now.temperature;
  return usualBall(session).mass * speed * speed / 2;
}

// One heavy ball among a few, such as a sun or a nucleus, says nothing of the next.
Ball usualBall(const Session& session) {
  constexpr std::uint32_t few = 100;
  const FrameState& frame = session.simulation();
  if (frame.count() == 0 || frame.count() > few || frame.hasLiquid())
    return usualBall(session.scene(), frame);
  for (const Group& group : session.scene().groups) {
    const BallSizes& sizes = group.sizes;
    if (group.hasTable && sizes.mass && sizes.radius.low == sizes.radius.high &&
        sizes.radius != BallSizes().radius)
      return {.radius = static_cast<float>(sizes.radius.low), .mass = sizes.massAt(sizes.radius.low)};
  }
  std::vector<Ball> balls = frame.balls();
  if (balls.empty() || frame.sizes().maxMass < 100 * frame.sizes().minMass)
    return usualBall(session.scene(), frame);
  std::ranges::sort(balls, {}, &Ball::mass);
  const Ball& median = balls[(balls.size() - 1) / 2];
  return {.radius = median.radius, .mass = median.mass};
}

BallSizes usualSizes(const Session& session) {
  const Ball usual = usualBall(session);
  return {Range{1, 1} * rounded(usual.radius, 2), rounded(usual.mass, 2)};
}

double usualRadius(const Session& session) {
  const FrameState& frame = session.simulation();
  return frame.hasLiquid() ? usualBall(session.scene(), frame).radius : frame.sizes().meanRadius();
}

double usualStiffness(const Session& session, double mass, double length) {
  const Scene& scene = session.scene();
  const double gravity = scene.settings.gravityMagnitude(), rate = 4 / scene.view.timeRate;
  return rounded(mass * (gravity > 0 && length > 0 ? 3 * gravity / length : rate * rate), 2);
}

double usualMass(const Session& session, Component component) {
  const Ball ball = usualBall(session);
  component.motion = Body{.density = ball.mass / discArea(ball.radius)};
  return rounded(bulkOf(component).mass, 1);
}

Body usualBody(const Session& session, const Component& component) {
  return session.simulation().hasLiquid() ? floatingBody(session, component)
                                          : Body{usualMass(session, component)};
}

Motor usualMotor(const Scene& scene, const Joint& joint) {
  double mass = 0;
  for (const Component& own : scene.apparatus.components)
    mass += own.body() != nullptr ? bulkOf(own).mass : 0;
  const Component* first = ComponentNames(scene.apparatus.components).named(joint.components.front());
  const double reach = first->outline().extent(), rate = 2 / scene.view.timeRate;
  const double force = 2 * mass * (scene.settings.gravityMagnitude() + reach * rate * rate);
  if (joint.kind == Joint::Kind::slider)
    return {.speed = rounded(reach * rate / 2, 1), .force = rounded(force, 1)};
  return {.speed = -rounded(rate, 1), .torque = rounded(force * reach, 1)};
}

void setFree(const Session& session, Scene& scene, std::size_t component, bool isFree) {
  Component& own = scene.apparatus.components.at(component);
  if (isFree == (own.body() != nullptr)) return;
  if (isFree && std::holds_alternative<UserShape>(own.shape))
    throw Error("a shape from a kernel cannot be free");
  if (isFree && own.copies.repeat != glm::uvec2(1))
    throw Error("a shape that repeats cannot be set free here. Set its Repeat to 1 and 1");
  own.motion = isFree ? Motion(usualBody(session, own)) : Motion();
  own.glide.reset();
  if (isFree) return;
  const ComponentNames names(scene.apparatus.components);
  for (Joint& joint : scene.apparatus.joints)
    std::erase_if(joint.components, [&](const std::string& name) { return isNameOf(name, own.name); });
  std::erase_if(scene.apparatus.joints, [&](const Joint& joint) {
    return std::ranges::none_of(
        joint.components, [&](const std::string& name) { return names.named(name)->body() != nullptr; });
  });
}

Link meshOfSprings(const std::string& group, double mass, double spacing, double speed) {
  const double stiffness = rounded(mass * std::pow(5 * speed / spacing, 2), 1);
  return {.name = group,
          .ends = {.mesh = group},
          .kind = Link::Kind::spring,
          .stiffness = stiffness,
          .damping = rounded(0.1 * std::sqrt(stiffness * mass), 1)};
}

Set finishFor(const Session& session, const Scene& scene, std::size_t component, std::string_view finish) {
  KeysOf keys{Item{Item::Kind::component, component}.path()};
  if (finish == "Glass") {
    addGlass(scene, keys);
  } else if (finish == "Hot" || finish == "Cold") {
    keys.add("scattering", "thermal");
    keys.add("temperature", "{}", rounded(usualTemperature(session) * (finish == "Hot" ? 4 : 0.25), 1));
  } else {
    keys.add("scattering", "{}", finish == "Drain" ? "drain" : finish == "Counter" ? "monitor" : "solid");
  }
  // With nothing to compare it to, a wall looks hot.
  const bool needsBlue = finish == "Cold" && colourOf(changed(scene, keys.set), component) != coldColour;
  if (needsBlue || scene.apparatus.components[component].colour == coldColour)
    keys.add("colour", "{}", needsBlue ? fmt::format("#{:06x}", coldColour & 0xFFFFFF) : "");
  return keys.set;
}

Set choiceFor(const Session& session, const std::string& table, std::string_view key, std::string_view word) {
  KeysOf keys{table};
  const Component* component = componentAtPath(session.scene(), table);
  if (component != nullptr && word == "boundary") {
    addGlass(session.scene(), keys);
    return keys.set;
  }
  keys.add(key, "{}", word);
  if (component != nullptr && key == "shape") addShape(*component, word, keys);
  if (table.starts_with("links.") && word == "spring") addSpring(session, indexIn(table), keys);
  if (table.starts_with("joints.") && key == "kind" && word != "weld") {
    // Their units differ from kind to kind. A weld has none of them, and drops them itself.
    for (const char* own : {"motor", "spring", "limits"}) keys.add(own, "");
    keys.add("travel", "0");
  }
  if (key != "scattering") return keys.set;
  if (word == "thermal") keys.add("temperature", "{}", rounded(4 * usualTemperature(session), 1));
  if (word == "surface") keys.add("mirror", "1");
  if (word.ends_with("chopper")) keys.add("frequency", "100");
  if (word == "disc-chopper") keys.add("disc-radius", "0.5");
  if (word == "disc-chopper") keys.add("slit-width", "0.1");
  if (word == "chopper") keys.add("open", "0.5");
  if (word == "powder") keys.add("lattice-spacings", "[3.1356]");
  return keys.set;
}

Set presenceFor(const Session& session, const std::string& table, std::string_view key) {
  const Scene& scene = session.scene();
  const glm::dvec2 size = scene.settings.size;
  const double rate = 1 / scene.view.timeRate;
  KeysOf keys{table};
  if (key == "thermostat")
    keys.add(key, "{{ temperature = {}, rate = {} }}", rounded(usualTemperature(session), 2),
             rounded(10 * rate, 1));
  if (key == "lennard-jones") keys.add(key, "{{ epsilon = {} }}", rounded(3 * usualTemperature(session), 1));
  if (key == "potential") addPotential(session, scene.pairs.at(indexIn(table)), keys);
  if (key == "belt") keys.add(key, "{{ floor = {} }}", rounded(usualSpeed(session) / 2, 1));
  if (key == "cohesion") {
    const Ball usual = usualBall(session);
    const double gravity = scene.settings.gravityMagnitude();
    keys.add(
        key, "{{ force = {} }}",
        rounded(gravity > 0 ? 30 * usual.mass * gravity : 15 * usualTemperature(session) / usual.radius, 1));
  }
  if (key == "region") keys.add(key, "[[0, 0], [{}, {}]]", size.x, size.y);
  if (key == "drag")
    keys.add(key, "{{ linear = {} }}", usualField(ForceScales(session), FieldKind::drag, size).drag->linear);
  if (key == "propulsion")
    keys.add(key, "{{ speed = {}, diffusion = {} }}", rounded(usualSpeed(session), 1), rounded(rate, 1));
  if (key == "orbit") addOrbit(session, scene.groups.at(indexIn(table)), keys);
  if (key == "on-hit") keys.add(key, "{{ colour = 'rainbow' }}");
  if (key == "histogram") keys.add(key, "{{ range = [0, {}] }}", size.x);
  if (table.starts_with("joints.")) addToJoint(scene, scene.apparatus.joints.at(indexIn(table)), key, keys);
  if (key == "rotate") keys.add(key, "{}", rounded(0.2 * rate, 1));
  if (key == "oscillate")
    keys.add(key, "{{ amplitude = [{}, 0], frequency = {} }}", rounded(size.x / 20, 1),
             rounded(0.5 * rate, 1));
  if (const Component* component = componentAtPath(scene, table); component != nullptr && key == "piston") {
    const glm::dvec2 extent = component->bounds().size();
    const int axis = extent.x < extent.y ? 0 : 1;
    const double mass = std::max(session.simulation().measure().mass / 2, 50.0 * usualBall(session).mass);
    keys.add(key, "{{ direction = [{}, {}], mass = {}, stroke = [{}, {}] }}", 1 - axis, axis,
             rounded(mass, 1), rounded(-0.9 * component->position[axis], 2),
             rounded(0.9 * (size - component->position)[axis], 2));
  }
  return keys.set;
}

Scene withEdgesApart(Scene scene, std::size_t component) {
  std::vector<Component>& components = scene.apparatus.components;
  const Component whole = components.at(component);
  const Outline outline = whole.outline();
  for (std::size_t k = 0; k < outline.edges(); ++k) {
    Component edge = whole;
    edge.shape = Segment{{{}, outline.thickness}};
    edge.fill = Component().fill;
    edge.name = unusedName(scene, "wall");
    setEnds(edge, whole.toWorld(outline.points[k]), whole.toWorld(outline.after(k)));
    edge.position = glm::clamp(edge.position, glm::dvec2(0), scene.settings.size);
    (k == 0 ? components[component] : components.emplace_back()) = edge;
  }
  return scene;
}

}  // namespace balls
