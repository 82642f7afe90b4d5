#include "app/film/live_sound.hpp"

namespace balls {

void LiveSound::listen(Workspace& space) {
  Simulation& simulation = space.session.simulation();
  const bool isOn = space.session.scene().film.sound;
  if (isOn && !std::exchange(hasTried_, true)) space.attempt([&] { speaker_.emplace(); });
  const bool isHeard = isOn && (speaker_ || space.capture.film);
  if (std::exchange(documents_, space.documents) != documents_ || !isHeard) {
    simulation.observers.recorder = nullptr;
    soundtrack_.reset();
  }
  if (!isHeard) return;
  if (!soundtrack_) soundtrack_.emplace(simulation.device());
  soundtrack_->listen(simulation, space.camera.seen());
  from_ = space.playback.isSeeking() ? never : std::min(space.playback.shownTime(), simulation.time());
}

void LiveSound::play(Workspace& space, double elapsed) {
  elapsed = std::min(elapsed, 0.25);
  Film* film = space.capture.film.get();
  const auto count = film != nullptr || !speaker_
                         ? static_cast<std::size_t>(std::lround(sampleRate * elapsed))
                         : speaker_->samplesFor(elapsed);
  if (!soundtrack_) return film != nullptr ? film->add(Samples(count)) : void();
  const Simulation& simulation = space.session.simulation();
  const double to = space.playback.shownTime();
  if (from_ > to) soundtrack_->skip(simulation, never);
  const Samples samples = soundtrack_->render(simulation, space.playback.measurements(),
                                              {{{std::min(from_, to), 0}, {to, elapsed}}}, count);
  if (film != nullptr) film->add(samples);
  if (speaker_) speaker_->play(samples);
}

}  // namespace balls
