// The two ways of laying out something new: one drag, or a click for each point.
#pragma once

#include "core/quantity_text.hpp"
#include "editor/toolbox.hpp"

namespace balls {

using Drag = Shaping::Drag;

/// A drag, snapped and within the world, and what the scene calls for at its start.
struct Sketch {
  glm::dvec2 from, to;  // of a line
  Region box;           // a click gets one of a handy size
  double pixel;
  bool isClick;

  [[nodiscard]] double length() const { return rounded(glm::distance(from, to), 9); }
  [[nodiscard]] double thickness(double pixels) const { return rounded(pixels * pixel, 1); }
};

inline Sketch sketchOf(const Draft& draft, const Drag& drag) {
  const glm::dvec2 from = draft.within(drag.snap.point(drag.from));
  const glm::dvec2 to = draft.within(drag.snap.end(from, drag.to));
  Region box = Region::around({from, draft.within(drag.snap.point(drag.to))});
  const double half = 2 * roundStep(9 * drag.pixel);
  for (int axis = 0; axis < 2; ++axis) {
    if (!drag.isClick && box.size()[axis] > drag.pixel) continue;
    box.low[axis] = draft.within(tidied(from - half))[axis];
    box.high[axis] = draft.within(tidied(from + half))[axis];
  }
  return {from, to, box, drag.pixel, drag.isClick || from == to};
}

inline std::unique_ptr<Gesture> sketching(Toolbox& tools, const Pointer& pointer,
                                          const std::function<std::string(Draft&, const Sketch&)>& effect) {
  return std::make_unique<Shaping>(tools, pointer, [effect](Draft& draft, const Drag& drag) {
    return effect(draft, sketchOf(draft, drag));
  });
}

/// For a new ball: on the grid or, if it would be in a wall or nearly on one, where it just touches that.
glm::dvec2 placeFor(const Scene& scene, glm::dvec2 point, double radius, const Snap& snap);

/// A click for each point. It ends on one of its own ends, or when it has as many as it takes.
class Clicks : public Gesture {
 public:
  using Effect = std::function<void(Draft&, const Points&, bool isClosed)>;

  Clicks(Toolbox& tools, const Pointer& pointer, std::size_t minimum, std::size_t maximum, Effect effect)
      : tools_(&tools), start_(tools.draft()), least_(minimum), most_(maximum), effect_(std::move(effect)) {
    next_ = start_.within(tools.snapFor(start_.scene, pointer).point(pointer.point));
    points_ = {next_};
  }

  void move(const Pointer& pointer) override {
    next_ = start_.within(tools_->snapFor(start_.scene, pointer).end(points_.back(), pointer.point));
  }
  bool press(const Pointer& pointer) override {
    move(pointer);
    isClosed_ = points_.size() > 2 && isNear(points_.front(), pointer);
    if (isClosed_ || isNear(points_.back(), pointer)) finish();
    if (!isOver) release(pointer);
    return true;
  }
  void release(const Pointer& pointer) override {
    move(pointer);
    if (!isNear(points_.back(), pointer)) points_.push_back(next_);
    if (points_.size() == most_) finish();
  }
  void finish() override {
    if (points_.size() < least_) return;
    isOver = true;
    tools_->commit([&](Draft& draft) { effect_(draft, points_, isClosed_); });
  }
  std::string preview(Draft& draft) const override {
    Points points = points_;
    if (next_ != points.back() && next_ != points.front()) points.push_back(next_);
    if (points.size() >= least_) {
      effect_(draft, points, false);
    } else if (points.size() == 2) {
      draft.scene.instruments.push_back({.points = points});
    }
    return lineText(next_ - points_.back());
  }

 private:
  [[nodiscard]] bool isNear(glm::dvec2 point, const Pointer& pointer) const {
    return std::min(glm::distance(point, pointer.point), glm::distance(point, next_)) <
           (slopPixels + 2) * pointer.pixel;
  }

  Toolbox* tools_;
  Draft start_;
  std::size_t least_, most_;
  Effect effect_;
  Points points_;
  glm::dvec2 next_{0};
  bool isClosed_ = false;
};

}  // namespace balls
