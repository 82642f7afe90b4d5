#pragma once

#include <map>

#include "core/chain.hpp"
#include "engine/trend.hpp"
#include "timeline/easing.hpp"

namespace balls {

/// How far a run has got through its timeline. What the timeline does to the view is a ViewScript's business.
class Script {
 public:
  explicit Script(const Timeline& timeline) { replace(timeline, -never); }
  /// Its entries up to `now` count as done.
  void replace(const Timeline& timeline, double now);

  /// When a step must next end.
  [[nodiscard]] double nextStop() const;
  /// When something is next to be done. If that changes no motion, it waits for the end of the step that it
  /// falls in.
  [[nodiscard]] double nextTime() const;
  /// What is to be done then, all at once, to the scene as it stands.
  Cue takeNext(const Scene& scene, double now);
  /// Likewise for the `set` of a rule that has fired at `time`.
  Cue takeSetting(const Assignments& values, double time, const Scene& scene);
  /// What rules have done to the view so far, as entries.
  [[nodiscard]] const Timeline& ruledView() const { return ruledView_; }

  /// How the eases are changing the scene's geometry, until the next tick of any.
  [[nodiscard]] Trend trend(const Scene& scene, double now) const;
  /// For an entry that has added, changed or removed single balls, and so made the groups and links of
  /// `expected` into those of `scene`.
  void noteBallEdits(const Scene& expected, const Scene& scene);
  /// Without what the timeline has done to it.
  [[nodiscard]] Scene unwound(Scene scene) const;
  /// The timeline for a scene that is saved now, with its times counted from `origin`.
  [[nodiscard]] Timeline rest(double now, double origin) const;

 private:
  struct BallEdits {
    std::vector<Group> groupsBefore, groupsAfter;
    std::vector<Link> linksBefore, linksAfter;
  };

  [[nodiscard]] double timeOf(std::size_t place) const {
    return place < order_->size() ? timeline_.cues()[(*order_)[place]].at : never;
  }
  void findNextMoving();
  /// `index` is its place in the timeline, which matters only for an ease.
  Cue begin(Cue cue, std::size_t index, const Scene& scene, double now);

  Timeline timeline_, ruledView_;
  std::shared_ptr<const std::vector<std::size_t>> order_;  // of the entries that change the run
  std::size_t next_ = 0;
  std::size_t nextMoving_ = 0;             // from there on, the first that changes the motion
  std::map<std::size_t, Easing> easings_;  // by their entries
  Chain<std::variant<Cue, BallEdits>> undoing_;
  Cue hands_;  // the grab and the drag that go on
};

}  // namespace balls
