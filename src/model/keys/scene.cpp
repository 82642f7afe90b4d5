#include "model/scene.hpp"

namespace balls {

namespace {

// Each copy of a free shape becomes a component of its own, with the same name. They go after all the others.
void partFreeCopies(std::vector<Component>& components, const Settings& world) {
  for (std::size_t index = 0, count = components.size(); index < count; ++index) {
    if (components[index].body() == nullptr || components[index].copies.repeat == glm::uvec2(1)) continue;
    const Points offsets = std::exchange(components[index].copies, {}).offsets();
    for (const glm::dvec2 offset : std::span(offsets).subspan(1)) {
      Component copy = components[index];
      copy.position = copy.toWorld(offset);
      if (!Region{{0, 0}, world.size}.holds(copy.position))
        copy.body()->origin.fail(
            fmt::format("its copy at [{:g}, {:g}] lies outside the world", copy.position.x, copy.position.y));
      components.push_back(std::move(copy));
    }
  }
}

}  // namespace

Fields Scene::fields() {
  return {
      Field("title", &title, "In the gallery, and above a lesson"),
      Field("description", &description, "For the list of scenes").withLines(),
      Field("category", &category, "Its row in the gallery"),
      Field("world", &settings, ""),
      Field("balls", &groups, "Groups of balls", "", {0, 1000}),
      Field("emitters", &apparatus.emitters, "Steady sources of balls", "", {0, 1000}),
      Field("fields", &apparatus.forceFields, "Acceleration, electric and magnetic fields, and drag", "",
            {0, 1000}),
      Field("materials", &optics.materials, "For light", "", {0, maxMaterials}),
      Field("sources", &optics.sources, "Of rays", "", {0, 1000}),
      Field("rays", &optics, ""),
      Field("components", &apparatus.components, "Obstacles, instruments and optics", "", {0, maxPrimitives}),
      Field("joints", &apparatus.joints, "Hinges, sliders and welds", "", {0, 100'000}),
      Field("pairs", &pairs, "How two groups meet, or a group and a surface", "", {0, 1000}),
      Field("links", &links, "Rods, ropes and springs", "", {0, 100'000}),
      Field("racers", &racers,
            "Balls with a name or a picture. A group's `names` and `pictures` become these", "",
            {0, Racer::maxCount}),
      Field("instruments", &instruments, "What the window measures with", "", {0, 100}),
      Field("plots", &plots, "What it shows below the world", "", {0, 4}),
      Field("view", &view, ""),
      Field("controls", &lesson.controls, "A lesson's sliders, switches and buttons", "",
            {0, Lesson::maxControls}),
      Field("lesson", &lesson, ""),
      Field("film", &film, "For `balls record` and the window"),
      Field("timeline", timeline.member(), "Changes at given times", "", {0, 1'000'000})};
}

void Scene::check(const Keys& keys) {
  optics.requireMaterial(keys, "materials", optics.ambient);  // which may have been renamed
  if (settings.boundary != Boundary::walls && (settings.gravitation != 0 || settings.coulomb != 0))
    keys.fail("world", fmt::format("`{}` cannot act in a periodic world, where every ball has images without "
                                   "end. Use the boundary \"walls\", and a world large enough",
                                   settings.gravitation != 0 ? "gravitation" : "coulomb"));
  partNests(apparatus.components);
  double primitives = 0;
  for (const Component& component : apparatus.components) {
    if (const Interface* edge = component.interface())
      optics.requireMaterial(keys, "materials", edge->material);
    const Outline outline = component.outline();
    primitives += std::max(static_cast<double>(outline.points.size()), 1.0) * outline.copies.repeat.x *
                  outline.copies.repeat.y;
  }
  if (primitives > maxPrimitives)
    keys.fail("components", "a scene may have 1,000,000 edges and circles at most");
  partFreeCopies(apparatus.components, settings);
  requireSoundJoints(*this);
}

}  // namespace balls
