#include "session/script/easing.hpp"

#include "io/key_paths.hpp"
#include "io/scene_writer.hpp"
#include "io/timeline/cues.hpp"

namespace balls {
namespace {

bool hasPresent(const Table& table, std::string_view key) {
  const Fields fields = fieldsOf(table);
  const Field* field = findField(fields, key);
  return field != nullptr && !field->isAbsent;
}

}  // namespace

std::pair<std::string, std::string> Easing::Key::stop() const {
  return {parent + (drive == Drive::glide ? ".glide" : ".rotate"), quotedText("")};
}

Easing::Easing(Cue& cue, const Scene& scene, double now)
    : at_(cue.at),
      over_(cue.over),
      ease_(cue.ease),
      ticks_(static_cast<std::uint32_t>(std::clamp(std::ceil(60 * cue.over), 60.0, 3600.0))) {
  Scene present = scene, first = withAdditions(scene, {.set = cue.from}),
        last = withAdditions(scene, {.set = cue.set});
  // One that was saved in mid-course has had the tick that it is in.
  const bool resumes = !cue.from.empty() && cue.at < now;
  while (tick_ < ticks_ && timeOf(resumes ? tick_ : tick_ + 1) <= now) ++tick_;

  std::erase_if(cue.set, [&](const auto& value) {
    const std::vector<Located> from = locate(first, value.first), to = locate(last, value.first);
    const std::size_t before = keys_.size();
    for (std::size_t k = 0; k < to.size() && from.size() == to.size(); ++k) {
      const std::optional<Blend> blend = Blend::between(from[k].field, to[k].field);
      if (!blend) return false;
      const Table& part = to[k].table;
      const bool isFree = findField(fieldsOf(part), "glide") != nullptr && !hasPresent(part, "oscillate") &&
                          !hasPresent(part, "piston");
      const std::string_view key = to[k].field.key;
      const Drive drive = isFree && key == "position"                               ? Drive::glide
                          : isFree && key == "angle" && !hasPresent(part, "rotate") ? Drive::turn
                                                                                    : Drive::none;
      keys_.push_back({to[k].key, to[k].parent, *blend, drive});
    }
    return keys_.size() > before;
  });
  for (const Key& own : keys_) {
    if (own.drive != Drive::none) std::erase(cue.set, own.stop());
    for (const std::string& key :
         own.drive != Drive::none ? std::vector{own.key, own.stop().first} : std::vector{own.key}) {
      for (const Located& old : locate(present, key))
        undoing_.emplace_back(key, old.field.isAbsent ? quotedText("") : valueText(old.field));
    }
  }
}

Assignments Easing::takeTick(Scene scene) {
  std::erase_if(keys_, [&](const Key& own) { return locate(scene, own.key).empty(); });
  const auto shareAt = [&](double tick) { return eased(ease_, tick / ticks_); };
  const double tick = tick_++, seconds = over_ / ticks_;
  Assignments values;
  for (const Key& own : keys_) {
    values.emplace_back(own.key, own.blend.textAt(shareAt(own.drive == Drive::none ? tick + 0.5 : tick)));
    if (own.drive == Drive::none) continue;
    std::string& motion = values.emplace_back(own.stop()).second;
    if (isOver()) continue;
    const std::vector<double> now = own.blend.numbersAt(shareAt(tick)),
                              next = own.blend.numbersAt(shareAt(tick + 1));
    motion = own.drive == Drive::turn
                 ? numberText((next[0] - now[0]) / 360 / seconds)
                 : fmt::format("{{ to = {}, speed = {} }}", own.blend.textAt(shareAt(tick + 1)),
                               numberText(std::hypot(next[0] - now[0], next[1] - now[1]) / seconds));
  }
  return values;
}

Assignments Easing::yield(Scene scene, const Assignments& others) {
  Assignments stops;
  for (const auto& value : others) {
    for (const Located& other : locate(scene, value.first)) {
      std::erase_if(keys_, [&](const Key& own) {
        const bool isTaken = own.key == other.key || own.parent == other.key;
        if (isTaken && own.drive != Drive::none) stops.push_back(own.stop());
        return isTaken;
      });
    }
  }
  return stops;
}

void Easing::describeRest(Cue& cue) const {
  for (const Key& own : keys_) {
    cue.from.emplace_back(own.key, own.blend.textAt(0));
    cue.set.emplace_back(own.key, own.blend.textAt(1));
    if (own.drive != Drive::none) cue.set.push_back(own.stop());
  }
}

}  // namespace balls
