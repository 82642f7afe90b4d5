#pragma once

#include <map>

#include "io/timeline/blend.hpp"
#include "model/film/passage.hpp"
#include "model/scene.hpp"

namespace balls {

/// What a timeline does to the view. That is a function of time, and ends no step.
class ViewScript {
 public:
  /// The scene's view is as it starts.
  ViewScript(const Scene& scene, const Timeline& timeline);

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  /// Takes in what rules have done to the view of this scene, in place of what they had done before.
  void followRules(const Timeline& ruled, const Scene& scene);

  /// Sets the keys that have other values than at the last call. So what the user changes stays until the
  /// script next has something to say about it.
  void show(ViewSettings& view, double time);
  /// Whether a view has a key as the last call set it.
  [[nodiscard]] bool hasShown(const std::string& key, const ViewSettings& view) const;
  /// With the script's keys as they start.
  [[nodiscard]] ViewSettings unwound(const ViewSettings& view) const;

  /// So many seconds of play from a simulated time, at which the time rate is `rate`.
  [[nodiscard]] Passage passage(double from, double seconds, double rate) const;

 private:
  struct Stretch {
    double at, over;
    Ease ease;
    std::optional<Blend> blend;
    std::string text;  // at its end
  };
  using Track = std::vector<Stretch>;  // the first holds the value from before all entries

  [[nodiscard]] static Track::const_iterator stretchAt(const Track& track, double time);
  /// An ease of one element leaves the others to the stretches before it.
  [[nodiscard]] static std::vector<double> numbersAt(Track::const_iterator stretch, double time);
  [[nodiscard]] Assignments valuesAt(double time) const;

  /// `scene` has the view as it starts.
  void addTracks(const Scene& scene, const Timeline& timeline);

  Timeline timeline_, ruled_;
  std::map<std::string, Track> tracks_;
  Assignments shown_;
};

}  // namespace balls
