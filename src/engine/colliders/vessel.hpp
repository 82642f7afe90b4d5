#pragma once

#include <memory>

#include "geometry/rooms.hpp"

namespace balls {

/// The rooms that a list of components makes as they move. Working them out takes a millisecond, so they are
/// kept.
class Vessel {
 public:
  /// For an edited list. It goes on with the same survey, and so looks again only near what has changed.
  [[nodiscard]] std::shared_ptr<Vessel> successor() const;

  /// `standing` has the components as they are now, and `first` as they were made.
  const Rooms& roomsOf(const Settings& settings, std::span<const Component> first,
                       std::span<const Component> standing, double smallestRadius);

 private:
  struct Surveyed {
    std::vector<Component> components;
    RoomSurvey survey;
  };

  std::map<std::vector<long>, Rooms> known_;
  std::shared_ptr<Surveyed> last_ = std::make_shared<Surveyed>();
};

}  // namespace balls
