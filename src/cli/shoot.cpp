#include "cli/shoot.hpp"

#include "core/stopwatch.hpp"

namespace balls {

Shoot::Shoot(Playback& playback, SceneRenderer& renderer, Film& film, Style style, double start,
             std::function<bool()> goesOn)
    : playback_(&playback),
      renderer_(&renderer),
      film_(&film),
      style_(style),
      goesOn_(std::move(goesOn)),
      camera_(playback.session.scene().settings.size),
      time_(start) {
  if (film.plan().sampleRate > 0) soundtrack_.emplace(*playback.session.system().device);
}

// In slices, so that a long warm-up or a slow frame still shows progress and heeds Ctrl+C.
bool Shoot::reach(double time) {
  while (!playback_->playTo(time, 0.2)) {
    if (!goesOn_()) return false;
  }
  return true;
}

void Shoot::addSound(const Passage& passage) {
  if (!soundtrack_) return;
  const auto total = static_cast<std::uint64_t>(
      std::llround(static_cast<double>(film_->frames()) * sampleRate / film_->plan().rate()));
  film_->add(soundtrack_->render(playback_->session.simulation(), playback_->measurements(), passage,
                                 total - std::exchange(samples_, total)));
}

void Shoot::draw(bool isWhole) {
  Session& session = playback_->session;
  Stopwatch watch;
  camera_ = Camera(session.scene().settings.size);
  camera_.resize(film_->plan().size);
  operator_.aim(camera_, *playback_, true);
  if (!isWhole) {
    renderer_->exposeEarlier(*playback_, camera_, 0);
    drawingSeconds_ += watch.seconds();
    return;
  }
  Scene shown = session.scene();
  shown.apparatus.components = session.simulation().components().standing();
  session.events().update(shown.apparatus.components, time_);
  renderer_->genVertices(*playback_, camera_, 1 / film_->plan().rate());
  renderer_->drawFans(*playback_, camera_, style_, shown);
  const Image frame = readPixels(camera_.pixels());
  drawingSeconds_ += watch.seconds();
  film_->add(frame);
}

bool Shoot::addFrame() {
  constexpr int mostMoments = 24;
  Session& session = playback_->session;
  if (film_->frames() == 0) {
    if (!reach(time_)) return false;
  } else {
    if (soundtrack_) soundtrack_->listen(session.simulation(), camera_.seen());
    const Passage passage = session.passage(time_, 1 / film_->plan().rate());
    const double shutter = session.scene().view.motionBlur * (passage.end() - time_);
    const int moments = blurMoments(*playback_, camera_, shutter, mostMoments);
    for (int left = moments - 1; left >= 0; --left) {
      if (!reach(passage.end() - shutter * left / moments)) return false;
      if (left > 0) draw(false);
    }
    addSound(passage);
    time_ = passage.end();
  }
  draw(true);
  return true;
}

void Shoot::finishSound() {
  if (!soundtrack_) return;
  Session& session = playback_->session;
  soundtrack_->listen(session.simulation(), camera_.seen());
  const Passage passage = session.passage(time_, 1 / film_->plan().rate());
  reach(passage.end());
  addSound(passage);
}

}  // namespace balls
