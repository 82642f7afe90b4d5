#include "cli/shoot.hpp"

#include "core/stopwatch.hpp"
#include "platform/interrupts.hpp"
#include "session/standing.hpp"

namespace balls {

Shoot::Shoot(Playback& playback, SceneRenderer& renderer, Film& film, Style style, double start,
             std::function<bool()> goesOn)
    : playback_(&playback),
      session_(&playback.session),
      renderer_(&renderer),
      film_(&film),
      rate_(film.plan().rate()),
      style_(style),
      goesOn_(std::move(goesOn)),
      camera_(session_->scene().settings.size),
      time_(start) {
  if (film.plan().sampleRate > 0) soundtrack_.emplace(session_->simulation().device());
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
  const auto total =
      static_cast<std::uint64_t>(std::llround(static_cast<double>(film_->frames()) * sampleRate / rate_));
  film_->add(soundtrack_->render(session_->simulation(), playback_->measurements(), passage,
                                 total - std::exchange(samples_, total)));
}

void Shoot::prepareMarks() {
  if (showsMarks && !marks_ && FilmMarks::areIn(session_->scene()))
    marks_.emplace(*playback_, film_->plan().size);
}

void Shoot::aim() {
  camera_ = Camera(session_->scene().settings.size);
  camera_.resize(film_->plan().size, marks_ ? marks_->covered() : glm::ivec4(0));
  operator_.aim(camera_, *playback_, true);
}

Passage Shoot::beginPassage() {
  if (soundtrack_) soundtrack_->listen(session_->simulation(), camera_.seen());
  return session_->runner.passage(time_, 1 / rate_);
}

bool Shoot::expose(double from, double to) {
  constexpr int maxMoments = 24;
  const double shutter = session_->scene().view.motionBlur * (to - from);
  const int moments = blurMoments(*playback_, camera_, shutter, maxMoments);
  for (int left = moments - 1; left > 0; --left) {
    if (!reach(to - shutter * left / moments)) return false;
    aim();
    const Stopwatch watch;
    renderer_->exposeEarlier(*playback_, camera_, 0);
    drawingSeconds_ += watch.seconds();
  }
  if (!reach(to)) return false;
  aim();
  const Stopwatch watch;
  const Scene shown = standingScene(session_->scene(), session_->simulation());
  session_->runner.events().update(shown.apparatus.components, to);
  renderer_->genVertices(*playback_, camera_, 1 / rate_);
  renderer_->drawFans(*playback_, camera_, style_, shown);
  drawingSeconds_ += watch.seconds();
  return true;
}

// The end of a warm-up is drawn too, though not kept, so that even a single picture has its trails and its
// blur.
bool Shoot::exposeFirst() {
  session_->runner.showAt(time_);
  prepareMarks();
  const ViewSettings view = session_->scene().view;
  const double frame = view.timeRate / rate_;
  const double wanted = std::ceil(view.trailSeconds() * rate_) + (view.motionBlur > 0 ? 1 : 0);
  const int frames = static_cast<int>(std::min(wanted, (time_ - session_->simulation().time()) / frame));
  for (int left = frames; left >= 0; --left) {
    const double time = time_ - left * frame;
    if (!expose(left == frames ? time : time - frame, time)) return false;
  }
  return true;
}

bool Shoot::addFrame() {
  if (film_->frames() == 0) {
    if (!exposeFirst()) return false;
  } else {
    const Passage passage = beginPassage();
    if (!expose(time_, passage.end())) return false;
    addSound(passage);
    time_ = passage.end();
  }
  const Stopwatch watch;
  prepareMarks();
  if (marks_) marks_->draw(camera_, Backdrop(session_->scene().view, style_.light).isLight);
  const Image frame = readPixels(camera_.pixels());
  drawingSeconds_ += watch.seconds();
  setWorkAtStake(true);
  film_->add(frame);
  return true;
}

void Shoot::finishSound() {
  if (!soundtrack_) return;
  const Passage passage = beginPassage();
  reach(passage.end());
  addSound(passage);
}

}  // namespace balls
