// Who is in a race, who leads it, and who has finished. None of it changes the run.
#pragma once

#include "engine/measure/queries.hpp"
#include "session/playback.hpp"
#include "session/race/course.hpp"

namespace balls {

/// A ball that has reached the finish. Its name is for a ranking, and so never empty.
struct Placing {
  std::uint32_t ball;
  std::string name;
  double time;
};

/// Those that had reached a ranking's finish by this time, in order. Where two balls or more have a name or a
/// picture, only those are in the race.
std::vector<Placing> placingsOf(const FrameState& frame, const Scene& scene, const Instrument& ranking,
                                double time = never);

/// The balls with these ids where they are drawn, in order of id.
std::vector<PickedBall> shownBalls(const Playback& playback, const std::vector<std::uint32_t>& ids);
std::vector<std::uint32_t> idsOf(std::span<const Racer> racers);

/// As it stands at the time that is shown. It goes to the finish of the scene's first ranking or, with none,
/// along gravity, or else to the right.
class Race {
 public:
  void read(const Playback& playback);

  /// Of those that have not finished.
  [[nodiscard]] std::optional<Ball> leader() const;
  /// Where a camera should look: at the leader, and partly at those within `reach` metres of it. When one
  /// finishes, that shifts to the next over `handover` simulated seconds. It depends on this moment alone,
  /// and does not jump when the lead changes.
  [[nodiscard]] std::optional<glm::dvec2> focus(double reach, double handover) const;

 private:
  struct Entrant {
    Ball ball;
    double toGo;
    double finished = never;
  };

  /// Of those that had not finished by this time.
  [[nodiscard]] std::optional<glm::dvec2> frontAfter(double time, double reach) const;

  std::optional<Course> course_;
  std::vector<Entrant> entrants_;
  std::vector<Placing> placings_;
  std::optional<glm::dvec2> finish_;
  double time_ = 0;
};

}  // namespace balls
