#include "editor/sketch.hpp"

namespace balls {
namespace {

// A click draws it across the whole world, square to the way that the balls fall.
std::unique_ptr<Gesture> finishLine(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, Sketch sketch) {
    Scene& scene = draft.scene;
    const glm::dvec2 world = scene.settings.size, gravity = glm::abs(scene.settings.gravityVector());
    if (const int axis = gravity.y > gravity.x ? 0 : 1; sketch.isClick) {
      sketch.to = sketch.from;
      sketch.from[axis] = 0;
      sketch.to[axis] = world[axis];
    }
    const auto isTaken = [](const Component& own) { return isNameOf("finish", own.name); };
    const bool isFirst = std::ranges::none_of(scene.apparatus.components, isTaken);
    Component line{
        .name = isFirst ? "finish" : unusedName(scene, "finish"), .shape = Segment(), .surface = Monitor()};
    setEnds(line, sketch.from, sketch.to);
    // A ranking whose finish has been deleted takes the new one.
    auto ranking = std::ranges::find_if(scene.instruments, [&](const Instrument& own) {
      const auto isIts = [&](const Component& other) { return isNameOf(own.finish, other.name); };
      return own.kind == Instrument::Kind::ranking && std::ranges::none_of(scene.apparatus.components, isIts);
    });
    if (ranking == scene.instruments.end()) {
      const auto others = std::ranges::count(scene.instruments, Instrument::Kind::ranking, &Instrument::kind);
      const glm::dvec2 place =
          draft.within(world - glm::dvec2(110 + 220 * static_cast<double>(others), 24) * sketch.pixel);
      ranking = scene.instruments.insert(
          ranking, {.kind = Instrument::Kind::ranking,
                    .position = draft.within({rounded(place.x, 4), rounded(place.y, 4)})});
    }
    ranking->finish = line.name;
    scene.apparatus.components.push_back(line);
    return lineText(sketch.to - sketch.from);
  });
}

}  // namespace

std::span<const Tool> raceTools() {
  static constexpr auto table = std::to_array<Tool>(
      {{"Finish", 'K', 0xF11E, "Click or drag a finish line. A ranking lists the balls as they cross it.",
        finishLine, Tool::Use::places}});
  return table;
}

}  // namespace balls
