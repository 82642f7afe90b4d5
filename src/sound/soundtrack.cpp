#include "sound/soundtrack.hpp"
#include "engine/colliders/components.hpp"

namespace balls {

// A knock is short, with a second partial that is out of tune as a solid's is. A note rings like a music box.
Soundtrack::Soundtrack(Device& device)
    : listener_(device),
      knocks_({{1, 0.75, 0.022}, {2.43, 0.25, 0.008}}),
      chimes_({{1, 0.7, 0.45}, {2, 0.2, 0.2}, {4.01, 0.1, 0.06}}) {}

void Soundtrack::listen(Simulation& simulation, const Region& seen) {
  seen_ = seen;
  listener_.listen(simulation, seen);
  tune(simulation);
}

void Soundtrack::tune(const Simulation& simulation) {
  if (unitRadius_ > 0) return;
  const UsualPart usual = usualPartOf(simulation);
  if (usual.mass == 0) return;
  // The balls that a scene starts with get a pitch that suits their look, and all others go by them.
  const glm::dvec2 world = simulation.settings().size;
  unitRadius_ = usual.radius;
  unitMass_ = usual.mass;
  unitPitch_ = std::clamp(57 + 6 * std::log2(0.1 * std::min(world.x, world.y) / unitRadius_), 57.0, 88.0);
}

// As with any solid, half the size is an octave higher.
int Soundtrack::pitchOf(double radius) const {
  return static_cast<int>(
      std::lround(std::clamp(unitPitch_ + 12 * std::log2(unitRadius_ / radius), 36.0, 115.0)));
}

void Soundtrack::gather(const Simulation& simulation, double seconds) {
  constexpr double maxRate = 20'000;  // no ear tells more apart
  const Heard heard = listener_.take(simulation, std::max(maxRate * seconds, 200.0));
  waiting_.impacts.insert(waiting_.impacts.end(), heard.impacts.begin(), heard.impacts.end());
  waiting_.notes.insert(waiting_.notes.end(), heard.notes.begin(), heard.notes.end());
  if (seconds > 0)
    impactRate_ +=
        (std::min(heard.impactCount / seconds, maxRate) - impactRate_) * std::min(1.0, 5 * seconds);
}

void Soundtrack::skip(const Simulation& simulation, double until) {
  gather(simulation, 0);
  const auto isStale = [&](const auto& own) {
    return own.time < until || own.time > simulation.time() + simulation.timeStep();
  };
  std::erase_if(waiting_.impacts, isStale);
  std::erase_if(waiting_.notes, isStale);
}

Samples Soundtrack::render(const Simulation& simulation, const Measurements& now, const Passage& passage,
                           std::size_t count) {
  tune(simulation);
  gather(simulation, passage.seconds());
  const auto isDue = [&](const auto& own) { return own.time <= passage.end(); };
  const auto delayOf = [&](double time) {
    return passage.seconds() > 0 ? static_cast<std::size_t>(passage.secondsTo(time) / passage.seconds() *
                                                            static_cast<double>(count))
                                 : 0;
  };
  const auto panOf = [&](double x) {
    return static_cast<float>(0.1 + 0.8 * std::clamp((x - seen_.low.x) / seen_.size().x, 0.0, 1.0));
  };

  // A crowd of one pitch would whistle. Its pitches are spread, and its signs mixed, until it is rain.
  const double spread = std::clamp(9 * std::log10(std::max(impactRate_, 1.0) / 150), 0.0, 18.0);
  for (const Impact& impact : waiting_.impacts) {
    if (!isDue(impact) || unitMass_ == 0) continue;
    const glm::dvec2 draw = 2.0 * random_.uniformPair() - 1.0;
    const int pitch = std::min(pitchOf(impact.radius) + static_cast<int>(std::lround(spread * draw.x)), 120);
    const double sign = spread > 0 && draw.y < 0 ? -1 : 1;
    knocks_.strike(delayOf(impact.time), pitch, static_cast<float>(sign * impact.impulse / unitMass_),
                   panOf(impact.x));
  }
  // A tune is there to be heard, so a soft hit still gives half a note.
  for (const PlayedNote& note : waiting_.notes) {
    if (!isDue(note)) continue;
    noteSpeed_ = std::max({noteSpeed_, note.speed, 1e-30});
    chimes_.strike(delayOf(note.time), note.pitch, static_cast<float>(0.5 + 0.5 * note.speed / noteSpeed_),
                   panOf(note.x));
  }
  std::erase_if(waiting_.impacts, isDue);
  std::erase_if(waiting_.notes, isDue);

  // Full scale is at least what a usual ball would give against a wall. Each bank stays within 1, and so
  // their mix does.
  const double usual =
      now.balls > 0 ? 2 * now.rmsSpeed * now.mass / static_cast<double>(now.balls) / unitMass_ : 0;
  Samples samples = knocks_.render(count, static_cast<float>(usual));
  const Samples notes = chimes_.render(count, 1);
  const bool hasNotes = std::ranges::any_of(simulation.components().list(),
                                            [](const Component& own) { return !own.tune.empty(); });
  for (std::size_t k = 0; k < count; ++k)
    samples[k] = hasNotes || noteSpeed_ > 0 ? 0.2F * samples[k] + 0.6F * notes[k] : 0.7F * samples[k];
  return samples;
}

}  // namespace balls
