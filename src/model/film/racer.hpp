#pragma once

#include <span>

#include "model/field.hpp"

namespace balls {

/// A ball's name and picture. They go by its id, as a link does, and change nothing in the run.
struct Racer {
  static constexpr std::size_t maxCount = 1000;

  std::string name{};
  std::uint32_t ball = 0;
  std::string picture{};  ///< once it has been read, the picture itself: see io/pictures/badge.hpp

  Fields fields() {
    return {
        Field("ball", &ball, "Its id", "", idRange).required(),
        Field("name", &name, "It is shown beside the ball, and in a ranking"),
        Field("picture", &picture,
              "A PNG or JPEG file, whose middle fills the disc. A scene that is saved holds a small copy")};
  }
  void check(const Keys& keys) {
    if (keys.has("picture")) keys.at("picture", [&] { picture = keys.badge(picture); });
  }

  [[nodiscard]] std::string nameOrId() const { return name.empty() ? fmt::format("Ball {}", ball) : name; }
  bool operator==(const Racer&) const = default;
};

/// The ball's own or, if it has none, a blank one.
inline Racer racerOf(std::span<const Racer> racers, std::uint32_t ball) {
  const auto found = std::ranges::find(racers, ball, &Racer::ball);
  return found == racers.end() ? Racer{.ball = ball} : *found;
}

/// In place of any that its ball had. A blank one only takes that away.
inline void putRacer(std::vector<Racer>& racers, Racer racer) {
  std::erase_if(racers, [&](const Racer& own) { return own.ball == racer.ball; });
  if (racer.name.empty() && racer.picture.empty()) return;
  if (racers.size() == Racer::maxCount)
    throw Error("{} balls at most can have a name or a picture", Racer::maxCount);
  const auto later = std::ranges::find_if(racers, [&](const Racer& own) { return own.ball > racer.ball; });
  racers.insert(later, std::move(racer));
}

}  // namespace balls
