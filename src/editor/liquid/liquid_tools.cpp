// The tools that add liquids.
#include "editor/presets.hpp"
#include "editor/sketch.hpp"
#include "layouts/liquid.h"
#include "session/edits/liquid_edits.hpp"
#include "session/saving.hpp"

namespace balls {
namespace {

std::string sketchPool(const Emitter& liquid, Draft& draft, const Drag& drag) {
  const Region box = sketchOf(draft, drag).box;
  draft.scene.groups.push_back({.name = unusedName(draft.scene, liquid.name),
                                .region = box,
                                .sizes = {.density = liquid.sizes.density},
                                .paint = liquid.colour != 0 ? Paint::plain : Paint::mixed,
                                .colour = liquid.colour,
                                .material = liquid.material});
  return fmt::format("{}, {}", sizeText(box.size()), quantityText(liquid.sizes.density, "kg/m²"));
}

// For a liquid that is poured, and so makes no draft of its own. It begins a step of Undo.
void prepareToPour(Session& session) {
  Scene next = session.scene();
  weighBodiesForLiquid(session, next);
  session.apply(BeginUndoStep());
  if (next.apparatus != session.scene().apparatus) session.apply(Revise{next});
}

// Its count is worked out only on release, from the room that there is then.
class Flooding : public Shaping {
 public:
  Flooding(Toolbox& tools, const Pointer& pointer, const Emitter& liquid)
      : Shaping(tools, pointer, std::bind_front(sketchPool, liquid)), tools_(&tools), liquid_(liquid) {}

  void release(const Pointer& pointer) override {
    isOver = true;
    move(pointer);
    Draft draft = tools_->draft();
    preview(draft);
    Group group = draft.scene.groups.back();
    Session& session = tools_->session;
    const double radius = liquid_.sizes.radius.high;
    const double area = freeArea(session.simulation(), *group.region, radius);
    group.count = particlesFor(area, radius, liquid_.name);
    if (fitsStart(*group.region, area))
      return tools_->commit([&](Draft& own) {
        own.scene.groups.push_back(group);
        weighBodiesForLiquid(session, own.scene);
      });
    liquid_.region = *group.region;
    prepareToPour(session);
    session.apply(Pour{liquid_, group.count});
  }

 private:
  // Where other things lie at the start, a group could not be made again. The liquid is then only poured.
  [[nodiscard]] bool fitsStart(const Region& region, double area) const {
    const Session& session = tools_->session;
    const Design& design = session.runner.design();
    if (!design.hasRecipe || (session.simulation().steps() == 0 && !design.isTouched)) return true;
    return freeArea(startingScene(session), region, liquid_.sizes.radius.high) > area / 2;
  }

  Toolbox* tools_;
  Emitter liquid_;
};

std::unique_ptr<Gesture> flood(Toolbox& tools, const Pointer& pointer) {
  return std::make_unique<Flooding>(tools, pointer, usualLiquid(tools.session, tools.settings.liquid));
}

// The jet would rise as high as the drag is long.
std::unique_ptr<Gesture> tap(Toolbox& tools, const Pointer& pointer) {
  constexpr double spacingsAcross = 4, filled = 0.9;
  return sketching(
      tools, pointer,
      [&session = tools.session, liquid = usualLiquid(tools.session, tools.settings.liquid),
       lively = livelySpeed(tools.session.scene())](Draft& draft, const Sketch& sketch) {
        const Settings& world = draft.scene.settings;
        const double radius = liquid.sizes.radius.high;
        const double half =
            rounded(std::max(spacingsAcross * LIQUID_SPACING * radius, 16 * sketch.pixel) / 2, 1);
        const double speed = rounded(
            sketch.isClick ? 0.6 * lively : lively * std::sqrt(8 * sketch.length() / world.size.y), 2);
        Emitter made = liquid;
        made.name = unusedName(draft.scene, liquid.name + " tap");
        made.region = {draft.within(tidied(sketch.from - half)), draft.within(tidied(sketch.from + half))};
        made.rate = rounded(filled * 2 * half * speed / discArea(radius), 2);
        made.speed = {speed, speed};
        if (!sketch.isClick) made.direction = std::round(directionOf(sketch.to - sketch.from));
        draft.scene.apparatus.emitters.push_back(made);
        weighBodiesForLiquid(session, draft.scene);
        return fmt::format("{}, {}", quantityText(speed, "m/s"), quantityText(made.direction, "°"));
      });
}

// Rows of particles leave the pointer at a steady speed, and each is put where it would have got to by now.
// While time stands still, it paints with liquid at rest.
class Stream : public Gesture {
 public:
  Stream(Toolbox& tools, LiquidKind kind) : tools_(&tools), liquid_(usualLiquid(tools.session, kind)) {}

  void update(const Pointer& pointer, double /*elapsed*/) override {
    constexpr double mostRows = 30;
    Session& session = tools_->session;
    const double speed = tools_->playback.paused ? 0 : livelySpeed(session.scene());
    const double brush = tools_->settings.brushPixels.at("Pour") * pointer.pixel;
    const double now = session.simulation().time();
    length_ = std::clamp(length_ + speed * (now - std::exchange(time_, now)), 0.0, mostRows * spacing_);
    glm::dvec2 sides(std::max(2.0, std::round((speed > 0 ? 0.7 : 1.4) * brush / spacing_)));
    glm::dvec2 low = glm::round(pointer.point / spacing_ - sides / 2.0) * spacing_;
    if (speed > 0) {
      sides.y = std::floor(length_ / spacing_);
      low = pointer.point - glm::dvec2(sides.x * spacing_ / 2, length_);
      length_ -= sides.y * spacing_;
    }
    if (sides.y == 0) return;
    const glm::dvec2 world = session.scene().settings.size;
    const glm::dvec2 size = glm::min((sides + 1e-3) * spacing_, world);
    low = glm::clamp(low, glm::dvec2(0), world - size);
    liquid_.region = {low, glm::min(low + size, world)};
    liquid_.speed = {speed, speed};
    session.apply(Pour{liquid_, static_cast<std::uint64_t>(sides.x * sides.y)});
  }

 private:
  Toolbox* tools_;
  Emitter liquid_;
  double spacing_ = LIQUID_SPACING * liquid_.sizes.radius.high;
  double time_ = tools_->session.simulation().time();
  double length_ = 2 * spacing_;  // m: of the stream that is due
};

}  // namespace

std::unique_ptr<Gesture> pourStream(Toolbox& tools, const Pointer& pointer, LiquidKind kind) {
  auto stream = std::make_unique<Stream>(tools, kind);
  prepareToPour(tools.session);
  stream->update(pointer, 0);
  return stream;
}

std::span<const Tool> liquidTools() {
  static constexpr auto table = std::to_array<Tool>(
      {{"Water", 'W', 0xF2CD, "Drag a box to fill it with a liquid, around whatever is there.", flood,
        Tool::Use::wets},
       {"Tap", 'T', 0xF0B0, "Click for a tap that runs, or drag along a jet. A longer drag is faster.", tap,
        Tool::Use::wets}});
  return table;
}

}  // namespace balls
