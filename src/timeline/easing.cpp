#include "timeline/easing.hpp"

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

// Whether a Trend can give the key a rate.
bool isOfGeometry(const Located& own) {
  const std::string_view key = own.field.key;
  if (own.key.starts_with("components."))
    return key == "travel" || (key != "stroke" && key != "to" &&
                               (own.field.scale == Scale::place || own.field.scale == Scale::length ||
                                own.field.scale == Scale::inFrame));
  if (own.key.starts_with("links.")) return key == "anchor" || key == "length";
  return own.key == "world.size" || (own.key.starts_with("balls.") && key == "radius");
}

// The radius of a group that lists its balls is only for those without one. An ease starts from that of the
// first.
Scene withListedRadii(Scene scene) {
  for (Group& group : scene.groups) {
    if (!group.listed.empty()) group.sizes.radius = Range{1, 1} * group.listed.front().radius;
  }
  return scene;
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
  Scene present = scene, first = withAdditions(withListedRadii(scene), {.set = cue.from}),
        last = withAdditions(scene, {.set = cue.set});
  Locator inPresent(present), inFirst(first), inLast(last);
  // One that was saved in mid-course has had the tick that it is in.
  const bool resumes = !cue.from.empty() && cue.at < now;
  while (tick_ < ticks_ && timeOf(resumes ? tick_ : tick_ + 1) <= now) ++tick_;

  std::erase_if(cue.set, [&](const auto& value) {
    const std::vector<Located> from = inFirst(value.first), to = inLast(value.first);
    const std::size_t before = keys_.size();
    for (std::size_t k = 0; k < to.size() && from.size() == to.size(); ++k) {
      const std::optional<Blend> blend = Blend::between(from[k].field, to[k].field, to[k].element);
      if (!blend) return false;
      const Table& part = to[k].table;
      const bool isFree = findField(fieldsOf(part), "glide") != nullptr && !hasPresent(part, "oscillate") &&
                          !hasPresent(part, "piston") && !hasPresent(part, "body");
      const std::string_view key = to[k].field.key;
      const Drive drive = isFree && key == "position"                               ? Drive::glide
                          : isFree && key == "angle" && !hasPresent(part, "rotate") ? Drive::turn
                          : isOfGeometry(to[k])                                     ? Drive::trend
                                                                                    : Drive::none;
      keys_.push_back({to[k].key, to[k].parent, *blend, drive, to[k].element});
    }
    return keys_.size() > before;
  });
  for (const Key& own : keys_) {
    if (!own.hasMotion()) continue;
    std::erase(cue.set, own.stop());
    for (const Located& old : inPresent(own.stop().first))
      undoing_.emplace_back(old.key, old.field.isAbsent ? quotedText("") : valueText(old.field));
  }
}

// It goes from where all its eases have it now, to where they have it at the first of their next ticks.
void Easing::drive(const Key& own, const std::vector<double>& present, double now,
                   const std::map<std::size_t, Easing>& all, Assignments& values) const {
  double next = never;
  const auto placeAt = [&](double time) {
    std::vector<double> place = present;
    for (const auto& [index, easing] : all) {
      for (const Key& other : easing.keys_) {
        if (other.key != own.key) continue;
        place = other.blend.among(place, easing.shareAt(time));
        std::uint32_t tick = easing.tick_;
        while (tick <= easing.ticks_ && (easing.timeOf(tick) <= now || isAbout(easing.timeOf(tick), now)))
          ++tick;
        if (tick <= easing.ticks_) next = std::min(next, easing.timeOf(tick));
      }
    }
    return place;
  };
  const std::vector<double> from = placeAt(now), to = placeAt(next);
  values.emplace_back(own.key, own.blend.textOf(from));
  std::string& motion = values.emplace_back(own.stop()).second;
  if (next == never) return;
  motion = own.drive == Drive::turn
               ? numberText((to[0] - from[0]) / 360 / (next - now))
               : fmt::format("{{ to = {}, speed = {} }}", own.blend.textOf(to),
                             numberText(std::hypot(to[0] - from[0], to[1] - from[1]) / (next - now)));
}

Assignments Easing::takeTick(Scene scene, const std::map<std::size_t, Easing>& all) {
  Locator inScene(scene);
  std::erase_if(keys_, [&](const Key& own) { return inScene(own.key).empty(); });
  const double now = timeOf(tick_), share = eased(ease_, (tick_ + 0.5) / ticks_);
  tick_++;
  Assignments values;
  std::map<std::string, std::vector<double>> numbers;
  for (const Key& own : keys_) {
    std::vector<double>& whole =
        numbers.try_emplace(own.key, Blend::numbersOf(inScene(own.key).front().field)).first->second;
    if (!own.hasMotion()) {
      values.emplace_back(
          own.key,
          own.blend.textOf(whole = own.blend.among(whole, own.drive == Drive::trend ? shareAt(now) : share)));
    } else {
      drive(own, whole, now, all, values);
    }
  }
  return values;
}

Assignments Easing::trendingAt(Scene scene, double time) const {
  Locator inScene(scene);
  std::map<std::string, std::vector<double>> numbers;
  Assignments values;
  for (const Key& own : keys_) {
    const std::vector<Located> found = own.drive == Drive::trend ? inScene(own.key) : std::vector<Located>();
    if (found.empty()) continue;
    std::vector<double>& whole =
        numbers.try_emplace(own.key, Blend::numbersOf(found.front().field)).first->second;
    values.emplace_back(own.key, own.blend.textOf(whole = own.blend.among(whole, shareAt(time))));
  }
  return values;
}

Assignments Easing::yield(Scene scene, const Assignments& others) {
  Locator inScene(scene);
  Assignments stops;
  for (const auto& value : others) {
    for (const Located& other : inScene(value.first)) {
      std::erase_if(keys_, [&](const Key& own) {
        const bool isTaken =
            own.parent == other.key ||
            (own.key == other.key &&
             std::equal(own.element.begin(),
                        own.element.begin() + std::min(std::ssize(own.element), std::ssize(other.element)),
                        other.element.begin()));
        if (isTaken && own.hasMotion()) stops.push_back(own.stop());
        return isTaken;
      });
    }
  }
  return stops;
}

void Easing::describeRest(Cue& cue) const {
  for (const Key& own : keys_) {
    const std::string key =
        own.blend.ownsAll() ? own.key : fmt::format("{}.{}", own.key, fmt::join(own.element, "."));
    cue.from.emplace_back(key, own.blend.ownTextAt(0));
    cue.set.emplace_back(key, own.blend.ownTextAt(1));
    if (own.hasMotion()) cue.set.push_back(own.stop());
  }
}

}  // namespace balls
