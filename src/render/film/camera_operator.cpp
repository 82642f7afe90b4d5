#include "render/film/camera_operator.hpp"
#include "engine/measure/queries.hpp"

namespace balls {

const std::optional<Ball>& CameraOperator::subject(const Playback& playback, glm::dvec2 centre) {
  const Session& session = playback.session;
  const std::string& follow = session.scene().view.follow;
  if (follow == "leader") {
    race_.read(playback);
    if (const std::optional<Ball> leader = race_.leader()) subject_ = leader;
    return subject_;
  }
  if (std::exchange(chosenFor_, {session.runner.starts(), follow}) != chosenFor_ || !subject_) {
    const std::optional<double> id = toNumber(follow);
    subject_ = id ? findBall(session.simulation(), static_cast<std::uint32_t>(*id))
                  : ballNear(session.simulation(), centre, 1e30);
  }
  if (!subject_) return subject_;
  for (const Ball& ball : pickBalls(session.simulation(), {subject_->id})) {
    subject_ = ball;
    subject_->position -= glm::dvec2(ball.velocity) * playback.lag();
  }
  return subject_;
}

glm::dvec2 CameraOperator::followRace(const Camera& camera, const Playback& playback) {
  constexpr double handover = 1.5, longestStepBack = 0.1;  // s of play
  const double now = playback.shownTime();
  const glm::dvec2 seen = camera.seen().size();
  const glm::dvec2 focus =
      race_.focus(0.15 * std::max(seen.x, seen.y), handover * playback.timeRate()).value_or(camera.centre());
  const double elapsed = (now - std::exchange(dollyTime_, now)) / playback.timeRate();
  if (elapsed < -longestStepBack || now == 0) dolly_ = {};
  return dolly_.follow(camera.withinWorld(focus), elapsed, 0.35 * seen);
}

void CameraOperator::aim(Camera& camera, const Playback& playback, bool insists) {
  const ViewSettings& view = playback.session.scene().view;
  const bool follows = view.follow != "none",
             isPlain = !view.centre && view.zoom == 1 && !follows && !view.closeUp;
  // A scene that says nothing about the camera leaves it alone when it starts again.
  const Aim wanted{isPlain ? 0 : playback.session.runner.starts(), view.centre, view.zoom, view.follow,
                   view.closeUp};
  if (std::exchange(aim_, wanted) == wanted && !insists && isMoved(camera)) return;

  const glm::dvec2 centre = view.centre.value_or(camera.world() / 2.0);
  camera.aim(centre, view.zoom);
  if (const std::optional<Ball> ball = follows || view.closeUp ? subject(playback, centre) : std::nullopt) {
    const glm::dvec2 seen = camera.seen().size();
    const double closest = std::max(std::min(seen.x, seen.y) / (2.8 * ball->radius), 1.001);
    const double closer = std::pow(closest, view.closeUp.value_or(0));
    // One point of the picture stays where it is all the way in.
    camera.aim(glm::mix(centre, ball->position, follows ? 1 : (1 - 1 / closer) / (1 - 1 / closest)),
               view.zoom * closer);
  }
  if (view.follow == "leader") {
    camera.lookAt(followRace(camera, playback));
  } else {
    dollyTime_ = never;
  }
  if (follows) camera.lookAt(camera.withinWorld(camera.centre()));
  left_ = {camera.centre(), camera.zoom()};
}

ViewSettings CameraOperator::viewThrough(const Camera& camera, ViewSettings view) const {
  if (isMoved(camera))
    std::tie(view.centre, view.zoom, view.follow, view.closeUp) =
        std::tuple(camera.centre(), camera.zoom(), "none", std::nullopt);
  return view;
}

}  // namespace balls
