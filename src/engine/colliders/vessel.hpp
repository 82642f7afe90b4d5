#pragma once

#include <memory>

#include "geometry/rooms.hpp"

namespace balls {

/// The rooms that a list of components makes as they move. Working them out takes a millisecond, so they are
/// kept.
class Vessel {
 public:
  /// `standing` has the components as they are now, and `first` as they were made.
  const Rooms& roomsOf(const Settings& settings, std::span<const Component> first,
                       std::span<const Component> standing, double smallestRadius);

 private:
  std::map<std::vector<long>, Rooms> known_;
};

}  // namespace balls
