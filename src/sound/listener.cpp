#include "sound/listener.hpp"

#include <map>
#include "engine/bodies/mechanism.hpp"
#include "engine/colliders/components.hpp"
#include "engine/size_statistics.hpp"

namespace balls {

UsualPart usualPartOf(const Simulation& simulation) {
  if (const SizeStatistics& sizes = simulation.sizes(); sizes.count > 0)
    return {sizes.meanRadius(), sizes.massSum / static_cast<double>(sizes.count)};
  const std::vector<layout::Mover> bodies = simulation.mechanism().bodies();
  const auto count = static_cast<double>(bodies.size());
  UsualPart mean;
  for (const layout::Mover& body : bodies) {
    if (body.yield.x > 0) mean = {mean.radius + body.size / count, mean.mass + 1 / (body.yield.x * count)};
  }
  return mean;
}

void Listener::listen(Simulation& simulation, const Region& region) {
  auto& hearing = recorder_.hearing;
  hearing.low = toFloat2(region.low);
  hearing.high = toFloat2(region.high);
  if (hearing.perMass == 0) {
    const double mass = usualPartOf(simulation).mass;
    hearing.perMass = mass > 0 ? static_cast<float>(1 / mass) : 1;
    lastTime_ = simulation.time();
  }
  simulation.observers.recorder = &recorder_;
}

std::vector<layout::Sound> Listener::read(std::size_t offset, std::size_t count) const {
  std::vector<layout::Sound> sounds(count);
  sounds_.readBytes(offset, std::as_writable_bytes(std::span(sounds)));
  std::ranges::sort(
      sounds, {}, [](const layout::Sound& own) { return std::tuple(own.time, own.x, own.energy, own.hit); });
  return sounds;
}

Heard Listener::take(const Simulation& simulation, double wanted) {
  std::array<std::uint32_t, 2> counts{};
  sounds_.readBytes(0, std::as_writable_bytes(std::span(counts)));
  const auto [noteCount, impactCount] = counts;
  const std::vector<layout::Sound> notes =
      read(offsetof(layout::Sounds, notes), std::min(noteCount, MAX_NOTES));
  const std::vector<layout::Sound> impacts =
      read(offsetof(layout::Sounds, impacts), std::min(impactCount, MAX_IMPACTS));
  if (noteCount + impactCount > 0)
    sounds_.writeBytes(0, std::as_bytes(std::span<const std::uint32_t>(std::array{0U, 0U})));
  const double now = simulation.time(), before = std::min(std::exchange(lastTime_, now), now);

  Heard heard;
  auto& hearing = recorder_.hearing;
  const std::vector<Component>& components = simulation.components().list();
  std::map<std::uint32_t, std::vector<Chord>> tunes;
  for (const layout::Sound& note : notes) {
    if (note.component >= components.size()) continue;  // it has just been removed
    std::vector<Chord>& tune = tunes[note.component];
    if (tune.empty()) tune = components[note.component].tune.chords();
    if (tune.empty()) continue;
    for (const int pitch : tune[note.hit % tune.size()])
      heard.notes.push_back({note.time, note.x, pitch, std::sqrt(note.energy)});
  }

  // A sudden crowd fills the list early. Those in it then stand for the rest, all through the time.
  const double surplus = impacts.empty() ? 1 : impactCount / static_cast<double>(impacts.size());
  double energy = 0;
  for (const layout::Sound& own : impacts) {
    const double weight = std::max(own.energy, hearing.threshold) * surplus;
    const double share = static_cast<double>(heard.impacts.size()) / MAX_IMPACTS;
    heard.impacts.push_back({surplus > 1 ? std::lerp(before, now, share) : own.time, own.x, own.radius,
                             std::sqrt(weight) / hearing.perMass});
    heard.impactCount += weight / own.energy;
    energy += weight;
  }
  if (now == before) return heard;
  const bool isCrowd = heard.impactCount > wanted;
  hearing.threshold =
      isCrowd ? static_cast<float>(std::min(energy / wanted, 1e37)) : hearing.threshold / 1000;
  if (!isCrowd && !impacts.empty()) hearing.threshold = 0;
  return heard;
}

}  // namespace balls
